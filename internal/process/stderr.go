package process

import (
	"os"
	"sync/atomic"
)

// A tail drains a program's stderr, and keeps the end of it.
type tail struct {
	pipe    *os.File
	last    []byte
	bytes   atomic.Int64 // since the last question
	flooded atomic.Bool
	done    chan struct{}
}

const (
	keptStderrBytes = 4096
	maxStderrBytes  = 16 << 20
)

func (t *tail) read(onFlood func()) {
	defer close(t.done)
	buffer := make([]byte, 32<<10)
	for {
		n, err := t.pipe.Read(buffer)
		t.last = append(t.last, buffer[max(n-keptStderrBytes, 0):n]...)
		t.last = t.last[:copy(t.last, t.last[max(len(t.last)-keptStderrBytes, 0):])]
		if t.bytes.Add(int64(n)) > maxStderrBytes {
			t.flooded.Store(true)
			onFlood()
			return
		}
		if err != nil {
			return
		}
	}
}
