package memory

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

const hugePage = 2 << 20

// Outside the Go heap, a table does not let as much garbage again pile up, and a
// refusal is an error instead of a crash.
func reserve[T, Owner any](owner *Owner, n int) ([]T, error) {
	size := n*int(unsafe.Sizeof(*new(T))) + 2*hugePage
	memory, err := unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil, err
	}
	runtime.AddCleanup(owner, func(memory []byte) { _ = unix.Munmap(memory) }, memory)
	aligned := memory[-uintptr(unsafe.Pointer(&memory[0]))%hugePage:]
	return unsafe.Slice((*T)(unsafe.Pointer(&aligned[0])), n)[:0], nil
}

// Huge pages save page faults and misses in the TLB, but a small table would pay
// for clearing a whole one. It is only a hint, so a refusal is harmless.
func useHugePages[T any](table []T) {
	if size := len(table) * int(unsafe.Sizeof(table[0])); size >= hugePage/2 {
		_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&table[0])), (size+hugePage-1)&^(hugePage-1)), unix.MADV_HUGEPAGE)
	}
}
