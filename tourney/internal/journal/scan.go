package journal

import (
	"bufio"
	"bytes"
	"context"
	"io"
)

// This file finds the whole records of a file. It knows no study and no shard.

// A stretch is the bytes of a file from start up to end.
type stretch struct{ start, end int64 }

// A survey is what lies between and behind the whole records of a file.
type survey struct {
	damage []stretch
	end    int64 // where the next record belongs. Anything behind it is a torn tail
}

// scanRecords gives visit each whole record within a stretch of a file, with its
// offset. Damage costs the records that it touches, and no others. A file that is
// still being written can be scanned again from the survey's end.
func scanRecords(ctx context.Context, file io.ReaderAt, within stretch, visit func(offset int64, r *record)) (survey, error) {
	s := survey{end: within.start}
	in := bufio.NewReader(within.of(file))
	var r record
	for s.end < within.end {
		if err := ctx.Err(); err != nil {
			return s, err
		}
		err := r.read(in)
		if err == nil {
			visit(s.end, &r)
			s.end += int64(len(r.bytes))
			continue
		}
		if err != errNoRecord {
			return s, err
		}
		next, err := findRecord(ctx, file, stretch{s.end + 1, within.end})
		if err != nil {
			return s, err
		}
		if next == within.end {
			torn, err := isTorn(file, stretch{s.end, within.end})
			if torn || err != nil {
				return s, err
			}
		}
		s.damage = append(s.damage, stretch{s.end, next})
		s.end = next
		in.Reset(stretch{next, within.end}.of(file))
	}
	return s, nil
}

func (s stretch) of(file io.ReaderAt) io.Reader {
	return io.NewSectionReader(file, s.start, s.end-s.start)
}

// findRecord returns the offset of the first whole record within a stretch, or its end.
func findRecord(ctx context.Context, file io.ReaderAt, within stretch) (int64, error) {
	// Random bytes pass for the head of a record this short so seldom that the
	// search takes linear time. Records are closed at a quarter of this length.
	const longest = 4 * maxRecordBytes
	in := bufio.NewReader(within.of(file))
	var r record
	for offset := within.start; ctx.Err() == nil; offset++ {
		head, err := in.Peek(recordHead)
		if err == io.EOF {
			return within.end, nil
		} else if err != nil {
			return 0, err
		}
		length, _, _, possible := parseHead(head)
		if possible && length <= min(longest, within.end-offset-recordHead) {
			if err := r.read(stretch{offset, within.end}.of(file)); err != errNoRecord {
				return offset, err
			}
		}
		_, _ = in.Discard(1) // Peek has seen this byte.
	}
	return 0, ctx.Err()
}

// isTorn reports whether the tail of a file is what an interrupted write leaves:
// the start of a record after a kill, or zeros after a power cut. Both the length
// and the results of a torn record run past the end, which one wrong byte in a
// whole record cannot bring about.
func isTorn(file io.ReaderAt, tail stretch) (bool, error) {
	if tail.end-tail.start > recordHead+maxRecordLen {
		return false, nil
	}
	b, err := io.ReadAll(tail.of(file))
	if err != nil || len(b) < recordHead || len(bytes.TrimLeft(b, "\x00")) == 0 {
		return true, err
	}
	length, _, count, possible := parseHead(b)
	results := b[recordHead:]
	if !possible || length <= int64(len(results)) {
		return false, nil
	}
	for range count {
		_, results, err = cutResult(results)
		if err != nil {
			return true, nil
		}
	}
	return false, nil
}
