package journal

import (
	"bytes"
	"cmp"
	"context"
	"hash/crc32"
	"io"
	"path/filepath"
	"strings"
)

// Output is the file that a finished study leaves: a header, and then the results.
type Output struct {
	Name, Header string
	JobLines     int // the most lines that one result has; 0 for 1

	// Shown returns the part of a result that the file holds. If it is nil, that is all.
	Shown func(result []byte) []byte
}

func (o Output) path(dir string) string { return filepath.Join(dir, o.Name) }

// lines returns the most lines that the output of so many jobs has.
func (o Output) lines(jobs uint64) uint64 {
	return uint64(strings.Count(o.Header, "\n")) + jobs*uint64(max(o.JobLines, 1))
}

// copy writes the output's text, and gives each result to tally, unless that is nil.
func (o Output) copy(ctx context.Context, w io.Writer, readers []*reader, jobs uint64, tally visitor) error {
	_, _ = io.WriteString(w, o.Header) // The next write fails too.
	return each(ctx, readers, jobs, func(job uint64, result []byte) error {
		shown := result
		if o.Shown != nil {
			shown = o.Shown(result)
		}
		_, err := w.Write(shown)
		if tally == nil {
			return err
		}
		return cmp.Or(err, tally(job, result))
	})
}

// A summary tells texts apart without keeping them.
type summary struct {
	bytes, lines uint64
	sum          uint32
}

func (s *summary) Write(text []byte) (int, error) {
	s.bytes += uint64(len(text))
	s.lines += uint64(bytes.Count(text, []byte{'\n'}))
	s.sum = crc32.Update(s.sum, crc32.MakeTable(crc32.Castagnoli), text)
	return len(text), nil
}

// summarize reads a file. One that does not exist is empty.
func summarize(ctx context.Context, path string) (s summary, err error) {
	file, err := openRegular(path)
	if gone(err) {
		return s, nil
	} else if err != nil {
		return s, err
	}
	defer file.Close()
	defer context.AfterFunc(ctx, func() { file.Close() })()
	_, err = io.Copy(&s, file)
	return s, cmp.Or(ctx.Err(), err)
}

// CountLines returns the lines of a study's output, or 0 if there is no such file.
func CountLines(ctx context.Context, path string) (uint64, error) {
	s, err := summarize(ctx, path)
	return s.lines, err
}
