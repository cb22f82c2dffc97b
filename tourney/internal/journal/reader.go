package journal

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"

	"github.com/tron/tron/tourney"
)

// errForeign says that a file is not this shard's journal of this study.
var errForeign = errors.New("it belongs to another study")

// A reader gives the results of one journal in the order of their jobs.
//
// Records are nearly in order, but one can be any distance late. So a first pass
// notes the lowest slot of each chunk of records, and the second looks into a
// chunk only when that slot is due. Memory then goes by the late records, not by
// the length of the journal.
type reader struct {
	file  *os.File
	shard shard
	done  tourney.Jobs // in slots
	end   int64        // of the last whole record

	chunks  []place // not yet looked into, the lowest slot last
	records []place // of the chunks looked into, the lowest slot last
	record  record
	results []byte // what is left of record
	slot    uint64 // the next to give, or a lower one between records

	job    uint64 // what next found
	result []byte
}

// A place is where a record or a chunk starts, and its lowest slot.
type place struct {
	slot   uint64
	offset int64
}

const chunkRecords = 256

func lowestLast(a, b place) int { return cmp.Compare(b.slot, a.slot) }

// scan makes the first pass. A file too short for its header is an empty journal.
func scan(ctx context.Context, file *os.File, m Manifest, s shard) (*reader, error) {
	r := &reader{file: file, shard: s}
	in, head := bufio.NewReader(io.NewSectionReader(file, 0, math.MaxInt64)), make([]byte, headerBytes)
	if err := readFull(in, head); err == errTorn {
		return r, nil
	} else if err != nil {
		return nil, err
	} else if !bytes.Equal(head, header(m, s)) {
		return nil, errForeign
	}
	r.end = headerBytes
	var spans []tourney.Span
	for n, compacted := 0, 0; ; n++ {
		if err := cmp.Or(ctx.Err(), r.record.read(in)); err == errTorn {
			break
		} else if err != nil {
			return nil, err
		}
		if n%chunkRecords == 0 {
			r.chunks = append(r.chunks, place{r.record.first, r.end})
		}
		chunk := &r.chunks[len(r.chunks)-1]
		chunk.slot = min(chunk.slot, r.record.first)
		r.end += int64(len(r.record.bytes))
		if spans = append(spans, tourney.Span{First: r.record.first, End: r.record.first + r.record.count}); len(spans) > 2*compacted+chunkRecords {
			spans = tourney.JobsOf(spans...).Spans()
			compacted = len(spans)
		}
	}
	r.done = tourney.JobsOf(spans...)
	slices.SortFunc(r.chunks, lowestLast)
	return r, nil
}

// next moves on to the next job, and reports whether there is one.
func (r *reader) next() (bool, error) {
	for {
		if len(r.results) == 0 {
			if more, err := r.nextRecord(); !more || err != nil {
				return false, r.blame(err)
			}
		}
		var err error
		if r.result, r.results, err = cutResult(r.results); err != nil {
			return false, r.blame(err)
		}
		slot := r.record.first
		if r.record.first++; slot >= r.slot { // a job that was done twice counts once
			r.job, r.slot = r.shard.job(slot), slot+1
			return true, nil
		}
	}
}

func (r *reader) blame(err error) error {
	if err == errTorn {
		return fmt.Errorf("%s: %w, or changed while it was read", r.file.Name(), err)
	}
	return err
}

func (r *reader) nextRecord() (bool, error) {
	for len(r.chunks) > 0 && (len(r.records) == 0 || r.chunks[len(r.chunks)-1].slot < r.records[len(r.records)-1].slot) {
		if err := r.openChunk(pop(&r.chunks).offset); err != nil {
			return false, err
		}
	}
	if len(r.records) == 0 {
		return false, nil
	}
	err := r.readAt(pop(&r.records).offset)
	r.results = r.record.bytes[recordHead:]
	return true, err
}

func (r *reader) openChunk(offset int64) error {
	for n := 0; n < chunkRecords && offset < r.end; n++ {
		if err := r.readAt(offset); err != nil {
			return err
		}
		r.records = append(r.records, place{r.record.first, offset})
		offset += int64(len(r.record.bytes))
	}
	slices.SortFunc(r.records, lowestLast)
	return nil
}

func (r *reader) readAt(offset int64) error {
	return r.record.read(io.NewSectionReader(r.file, offset, r.end-offset))
}

func pop(places *[]place) place {
	last := (*places)[len(*places)-1]
	*places = (*places)[:len(*places)-1]
	return last
}
