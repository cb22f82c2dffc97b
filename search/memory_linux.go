package search

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

const hugePage = 2 << 20

// allocateTable maps the table outside the Go heap. There it would let as much
// garbage again pile up, and a refusal would be a crash instead of an error.
func (e *Engine) allocateTable(buckets int) error {
	memory, err := unix.Mmap(-1, 0, buckets*bucketBytes+2*hugePage, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return err
	}
	runtime.AddCleanup(e, func(memory []byte) { _ = unix.Munmap(memory) }, memory)
	aligned := memory[-uintptr(unsafe.Pointer(&memory[0]))%hugePage:]
	e.table.buckets = unsafe.Slice((*bucket)(unsafe.Pointer(&aligned[0])), buckets)[:0]
	return nil
}

// useHugePages asks for 2 MiB pages under all but a small table, which saves
// page faults and misses in the TLB. It is only a hint, so a refusal is harmless.
func useHugePages(buckets []bucket) {
	if size := len(buckets) * bucketBytes; size >= hugePage/2 {
		_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&buckets[0])), (size+hugePage-1)&^(hugePage-1)), unix.MADV_HUGEPAGE)
	}
}
