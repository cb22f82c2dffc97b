package search

import (
	"cmp"
	"fmt"
	"math"
	"runtime"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/internal/prover"
)

// The limits of a search.
const (
	MaxDepth      = prover.MaxDepth
	MaxThreads    = 1024
	MaxTableBytes = min(256<<30, math.MaxInt)
)

// Options set up an [Engine]. The zero value is one thread and no table, which
// suits many shallow searches side by side.
type Options struct {
	Threads    int // 0 means 1
	TableBytes int // 0 for no transposition table
	Kernel     bitboard.Kernel
	Tuning     Tuning
	Simulation *Simulation // nil for real threads
}

// DefaultOptions suit one deep search at a time: every usable core, and 64 MiB
// of table. An engine touches only as much of its table as its searches need.
func DefaultOptions() Options {
	return Options{Threads: min(runtime.GOMAXPROCS(0), MaxThreads), TableBytes: 64 << 20}
}

// Simulation runs an engine's threads on one core, under a virtual clock, so that it predicts
// thread counts that the machine lacks. Node and Steal are the costs of a node and of entering a
// move that other threads can see. One Seed always gives the same interleaving.
type Simulation = prover.Simulation

// resolve checks the options and fills in the defaults.
func (o Options) resolve() (_ Options, err error) {
	if o.Threads < 0 || o.Threads > MaxThreads {
		return o, fmt.Errorf("%d threads: allowed are 1 to %d", o.Threads, MaxThreads)
	}
	if o.TableBytes < 0 || o.TableBytes > MaxTableBytes {
		return o, fmt.Errorf("a table of %d bytes: allowed are 0 to %d", o.TableBytes, MaxTableBytes)
	}
	for _, t := range Techniques {
		depth := t.Depth(&o.Tuning)
		if *depth < 0 {
			return o, fmt.Errorf("a %s depth of %d: it cannot be negative", t.Name, *depth)
		}
		*depth = min(cmp.Or(*depth, t.Default), Off)
	}
	if s := o.Simulation; s != nil && (s.Node <= 0 || s.Steal < 0) {
		return o, fmt.Errorf("simulation %+v: a node must take some time, and a steal no less than none", *s)
	}
	o.Threads = cmp.Or(o.Threads, 1)
	if o.TableBytes == 0 {
		o.Tuning.TableDepth = Off
	}
	o.Kernel, err = o.Kernel.Resolve()
	return o, err
}
