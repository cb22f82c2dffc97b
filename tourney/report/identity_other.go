//go:build !unix

package report

import (
	"io/fs"
	"path/filepath"
)

// An identity is the same for every path to a file, but for hard links.
type identity string

func identify(path string, _ fs.FileInfo) identity {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return identity(path)
}
