package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// OutputFile is a flag that names a picture to write. It is called as the
// picture's kind is: svg or html.
type OutputFile struct {
	Path string // empty if the flag was not given
	flag string
}

// Add adds the flag to a command.
func (f *OutputFile) Add(cmd *cobra.Command, name, usage string) {
	f.flag = name
	Flag(cmd, &f.Path, name, "FILE", usage, Text)
}

// Check finds out, before the work is done, whether the file can be written. It
// leaves everything as it was.
func (f *OutputFile) Check() error {
	target, _ := filepath.EvalSymlinks(f.Path) // It is empty for a new file.
	if holdsResults(f.Path) || holdsResults(target) {
		return Usagef(f.flag, "%q would overwrite results; give a name that ends in .%s", f.Path, f.flag)
	}
	return f.CheckAnyName()
}

// CheckAnyName is Check for a file that is no picture, and may be named as results are.
func (f *OutputFile) CheckAnyName() error {
	if f.Path == "" {
		return nil
	}
	if f.Path == "-" {
		return Usagef(f.flag, "give the name of a file; the standard output is for the result")
	}
	if err := CheckOutput(f.flag, f.Path); err != nil {
		return err
	}
	info, err := os.Lstat(f.Path)
	if errors.Is(err, fs.ErrNotExist) {
		defer os.Remove(f.Path)
	} else if err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil // opening a pipe would already be felt
	}
	file, err := os.OpenFile(f.Path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return Usage(f.flag, err)
	}
	return file.Close()
}

func holdsResults(path string) bool {
	return slices.Contains([]string{".csv", ".tsv", ".json", ".jsonl", ".journal"}, strings.ToLower(filepath.Ext(path)))
}

// Write fills the file, if one was named. The function need not check its writes.
func (f *OutputFile) Write(fill func(io.Writer)) error {
	if f.Path == "" {
		return nil
	}
	file, err := Create("", f.Path)
	if err == nil {
		out := bufio.NewWriter(file)
		fill(out)
		err = cmp.Or(out.Flush(), file.Close())
		Protect(f.Path) // Another output may be a link to it.
	}
	if err != nil {
		return fmt.Errorf("--%s: %w", f.flag, err)
	}
	return nil
}

// Is reports whether path names the same file.
func (f *OutputFile) Is(path string) bool {
	a, errA := os.Stat(f.Path)
	b, errB := os.Stat(path)
	if errA == nil && errB == nil {
		return os.SameFile(a, b)
	}
	own, _ := filepath.Abs(f.Path)
	other, _ := filepath.Abs(path)
	return f.Path != "" && path != "" && own == other
}
