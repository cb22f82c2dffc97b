package search

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// useHugePages asks for 2 MiB pages under a large table, which saves page faults
// and misses in the TLB. It is only a hint, so a refusal does not matter.
func useHugePages(buckets []bucket) {
	const page = 2 << 20
	memory := unsafe.Slice((*byte)(unsafe.Pointer(&buckets[0])), len(buckets)*bucketBytes)
	if skip := int(-uintptr(unsafe.Pointer(&memory[0])) % page); len(memory) >= skip+page {
		_ = unix.Madvise(memory[skip:], unix.MADV_HUGEPAGE)
	}
}
