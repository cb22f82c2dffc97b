package report

import (
	"fmt"
	"strings"

	"github.com/tron/tron/internal/printable"
)

// A remark is something that may be said of thousands of files, and is said once.
type remark int

const (
	reachedTwice remark = iota
	emptyFiles
	otherFiles
	besideStudy
)

var remarks = [...]string{
	reachedTwice: "reached more than once, and counted once",
	emptyFiles:   "no games in",
	otherFiles:   "not read, being hidden or no .csv or .tsv file",
	besideStudy:  "not read, lying in a study's folder",
}

const maxExamples = 3

// notes are what a reader of the figures should know about their sources.
type notes struct {
	lines []string
	files [len(remarks)]struct {
		count    int
		examples []string
	}
}

func (n *notes) addf(format string, args ...any) {
	n.lines = append(n.lines, fmt.Sprintf(format, args...))
}

func (n *notes) add(r remark, path string) {
	f := &n.files[r]
	f.count++
	if f.count <= maxExamples {
		f.examples = append(f.examples, path)
	}
}

func (n *notes) list() []string {
	list := []string{}
	for _, line := range n.lines {
		list = append(list, printable.Text(line))
	}
	for r, f := range n.files {
		if f.count > 0 {
			list = append(list, printable.Text(remarks[r]+": "+shortList(f.examples, f.count)))
		}
	}
	return list
}

// shortList lists the first of so many paths.
func shortList(first []string, all int) string {
	if all > len(first) {
		return fmt.Sprintf("%s and %d more", strings.Join(first, ", "), all-len(first))
	}
	return strings.Join(first, ", ")
}

// plainError is an error as one plain line.
type plainError struct{ error }

func (e plainError) Error() string {
	return printable.Text(strings.ReplaceAll(e.error.Error(), "\n  ", "; "))
}
func (e plainError) Unwrap() error { return e.error }
