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
		line := remarks[r] + ": " + strings.Join(f.examples, ", ")
		if f.count > maxExamples {
			line += fmt.Sprintf(" and %d more", f.count-maxExamples)
		}
		if f.count > 0 {
			list = append(list, printable.Text(line))
		}
	}
	return list
}

// plainError is an error as one plain line.
type plainError struct{ error }

func (e plainError) Error() string {
	return printable.Text(strings.ReplaceAll(e.error.Error(), "\n  ", "; "))
}
func (e plainError) Unwrap() error { return e.error }
