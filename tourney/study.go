package tourney

import (
	"errors"
	"fmt"
)

// Shard is one of Count equal parts of a study, for one machine or process.
// Index counts from 0. The zero value is the whole study.
type Shard struct{ Index, Count int }

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, max(s.Count, 1)) }

// Storage says where and how a study that can be resumed is run. None of it
// changes a result.
type Storage struct {
	Dir     string // the study's folder; empty to keep nothing
	Shard   Shard
	Workers int // 0 for the usable cores

	// Progress is called a few times a second, with the jobs that this run has
	// done and those that it found left to do. Notice is told of repairs and
	// faults, from any goroutine.
	Progress func(done, total uint64)
	Notice   func(string)
}

// ErrRefused matches the errors that a study's settings or its folder cause
// before any work is done, as opposed to failures on the way.
var ErrRefused = errors.New("refused")
