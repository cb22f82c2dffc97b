//go:build unix

package report

import (
	"io/fs"
	"syscall"
)

// An identity is the same for every path to a file.
type identity struct{ device, inode uint64 }

func identify(_ string, info fs.FileInfo) identity {
	stat := info.Sys().(*syscall.Stat_t)
	return identity{uint64(stat.Dev), uint64(stat.Ino)}
}
