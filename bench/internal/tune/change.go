package tune

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// A change is one thing to try.
type change struct {
	knob, flags string
	threaded    bool // it shows only on several threads
	apply       func(*search.Options)
}

func (s *session) given() []change {
	_, flags, _ := strings.Cut(trial.Flags(search.Options{Tuning: s.Most.Tuning}), "--threads 1 ")
	return []change{{"given", flags, s.Most.Tuning.SplitDepth != 0, func(o *search.Options) { o.Tuning = s.Most.Tuning }}}
}

func (s *session) kernels() (changes []change) {
	if s.Most.Kernel != bitboard.Auto {
		return nil
	}
	for _, k := range bitboard.Kernels() {
		changes = append(changes, change{"kernel", fmt.Sprint("--kernel ", k), false, func(o *search.Options) { o.Kernel = k }})
	}
	return changes
}

func (s *session) threads() (changes []change) {
	for _, n := range slices.Backward(trial.Doublings(s.Most.Threads)) {
		changes = append(changes, change{"threads", fmt.Sprint("--threads ", n), true, func(o *search.Options) { o.Threads = n }})
	}
	return changes
}

func (s *session) tables() (changes []change) {
	for mib := s.Most.TableBytes >> 20; mib > 0; {
		mib /= 8
		bytes := mib << 20
		changes = append(changes, change{"hash", fmt.Sprint("--hash ", mib), false, func(o *search.Options) { o.TableBytes = bytes }})
	}
	return changes
}

// steps lead from a knob's depth to another.
var steps = []func(depth int) int{
	func(depth int) int { return depth / 2 },
	func(depth int) int { return depth + max(depth/2, 4) },
	func(int) int { return search.Off },
	func(depth int) int { return depth - 2 },
	func(depth int) int { return depth + 2 },
}

// knobs returns one step of each knob. A depth past that of every search is the same as off.
func (s *session) knobs(step func(int) int) (changes []change) {
	deepest := slices.MaxFunc(s.Cases, func(a, b trial.Case) int { return cmp.Compare(a.Depth, b.Depth) }).Depth
	for _, t := range search.Techniques {
		field := t.Depth(&s.Best.Tuning)
		from := min(cmp.Or(*field, t.Default), deepest+1)
		to := min(max(step(from), 1), deepest+1)
		threaded := field == &s.Best.Tuning.SplitDepth
		if to == from || threaded && s.Best.Threads == 1 {
			continue
		}
		flags := fmt.Sprintf("--%s-depth %d", t.Name, to)
		if to > deepest {
			to, flags = search.Off, fmt.Sprintf("--%s-depth off", t.Name)
		}
		if to == t.Default {
			to = 0 // So equal settings are equal options.
		}
		changes = append(changes, change{t.Name, flags, threaded, func(o *search.Options) { *t.Depth(&o.Tuning) = to }})
	}
	return changes
}
