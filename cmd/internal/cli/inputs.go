package cli

import (
	"fmt"
	"io/fs"
	"os"
	"sync"
)

// inputs are the files that this process has read, and no output may replace. They
// are compared as files, so that other names and links make no difference.
var inputs struct {
	sync.Mutex
	files []input
}

type input struct {
	name string
	info fs.FileInfo
}

// Open opens an input, and protects it.
func Open(path string) (*os.File, error) {
	Protect(path)
	return os.Open(path)
}

// Protect keeps [Create] from replacing some files.
func Protect(paths ...string) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			protect(path, info)
		}
	}
}

// ProtectStdin keeps [Create] from replacing a file that is the standard input.
func ProtectStdin() {
	if info, err := os.Stdin.Stat(); err == nil {
		protect("the standard input", info)
	}
}

func protect(name string, info fs.FileInfo) {
	inputs.Lock()
	defer inputs.Unlock()
	if info.Mode().IsRegular() {
		inputs.files = append(inputs.files, input{name, info})
	}
}

// CheckOutput returns a [UsageError] if writing to path would replace an input.
func CheckOutput(flag, path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return nil // Whoever writes the file reports what is wrong with it.
	}
	inputs.Lock()
	defer inputs.Unlock()
	for _, in := range inputs.files {
		if os.SameFile(in.info, info) {
			return Usage(flag, fmt.Errorf("%q would overwrite %s, which this command uses; give another name", path, in.name))
		}
	}
	return nil
}

// Create is [os.Create] for the output of a flag, unless it would replace an input.
func Create(flag, path string) (*os.File, error) {
	if err := CheckOutput(flag, path); err != nil {
		return nil, err
	}
	return os.Create(path)
}
