package cli

import (
	"fmt"
	"math"
	"os"

	"golang.org/x/sys/unix"
)

// addressSpaceLeft returns the bytes that ulimit -v and -d still allow. The Go runtime
// has reserved over a GiB of the first before the program starts.
func addressSpaceLeft() uint64 {
	var all, data, other uint64 // in pages
	text, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(text), &all, &other, &other, &other, &other, &data) // Without /proc, the whole limit counts.
	left := uint64(math.MaxUint64)
	for resource, pages := range map[int]uint64{unix.RLIMIT_AS: all, unix.RLIMIT_DATA: data} {
		var limit unix.Rlimit
		if unix.Getrlimit(resource, &limit) == nil {
			left = min(left, limit.Cur-min(limit.Cur, pages*uint64(os.Getpagesize())))
		}
	}
	return left
}
