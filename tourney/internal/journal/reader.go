package journal

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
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
// chunk only when that slot is due. Memory then grows with the number of late
// records, not with the length of the journal.
type reader struct {
	path  string
	file  *os.File // nil while it is closed
	brief bool     // the file is closed after each record, for there are many
	shard shard
	survey
	size int64
	done tourney.Jobs // in slots

	index   []place // all chunks, the lowest slot last
	chunks  []place // those not yet looked into
	records []place // of the chunks looked into, the lowest slot last
	record  record
	results []byte // what is left of record
	slot    uint64 // the next to give, or a lower one between records

	job    uint64 // what next found
	result []byte
}

// A place is where a record or a chunk lies, and its lowest slot. It holds no damage.
type place struct {
	slot uint64
	stretch
}

const (
	chunkRecords = 256
	maxOpenFiles = 8
)

func lowestLast(a, b place) int { return cmp.Compare(b.slot, a.slot) }

// openReader makes the first pass. A file too short for its header is an empty journal.
func openReader(ctx context.Context, dir string, m Manifest, s shard) (*reader, error) {
	r := &reader{path: s.path(dir), shard: s, brief: m.Shards > maxOpenFiles}
	err := r.open()
	if err == nil {
		err = r.scan(ctx, m)
	}
	if err != nil || r.brief {
		r.close()
	}
	return r, err
}

func (r *reader) open() (err error) {
	if r.file == nil {
		r.file, err = openRegular(r.path)
	}
	return err
}

func (r *reader) close() {
	if r.file != nil {
		r.file.Close()
		r.file = nil
	}
}

func (r *reader) scan(ctx context.Context, m Manifest) error {
	info, err := r.file.Stat()
	if err != nil {
		return err
	}
	r.size = info.Size()
	if r.size < headerBytes {
		return nil
	}
	head, want := make([]byte, headerBytes), header(m, r.shard)
	if _, err := r.file.ReadAt(head, 0); err != nil {
		return err
	}
	doubtful := !bytes.Equal(head, want)
	if doubtful && ofAnotherStudy(head, want) {
		return errForeign
	}
	var spans []tourney.Span
	compacted, inChunk, fits := 0, 0, true
	r.survey, err = scanRecords(ctx, r.file, stretch{headerBytes, r.size}, func(offset int64, found *record) {
		if inChunk%chunkRecords == 0 || r.index[len(r.index)-1].end != offset {
			r.index = append(r.index, place{found.first, stretch{start: offset}})
			inChunk = 0
		}
		inChunk++
		chunk := &r.index[len(r.index)-1]
		chunk.slot, chunk.end = min(chunk.slot, found.first), offset+int64(len(found.bytes))
		spans = append(spans, tourney.Span{First: found.first, End: found.first + found.count})
		if len(spans) > 2*compacted+chunkRecords {
			spans = tourney.JobsOf(spans...).Spans()
			compacted = len(spans)
		}
		fits = fits && (!doubtful || r.fits(m, found))
	})
	if err != nil {
		return err
	}
	if !fits {
		return errForeign
	}
	if doubtful {
		r.damage = slices.Insert(r.damage, 0, stretch{0, headerBytes})
	}
	r.done = tourney.JobsOf(spans...)
	slices.SortFunc(r.index, lowestLast)
	return nil
}

// ofAnotherStudy tells a foreign header from a damaged one. Ids are hashes, so
// those of two studies differ in nearly every byte.
func ofAnotherStudy(head, want []byte) bool {
	differing := 0
	for i := len(magic); i < len(magic)+idBytes; i++ {
		if head[i] != want[i] {
			differing++
		}
	}
	return bytes.HasPrefix(head, []byte(magic)) && differing > idBytes/2
}

// fits reports whether a record's results are those of this shard's jobs.
func (r *reader) fits(m Manifest, found *record) bool {
	results := found.bytes[recordHead:]
	for i := range found.count {
		result, rest, err := cutResult(results)
		if err != nil || m.Fits == nil || !m.Fits(r.shard.job(found.first+i), result) {
			return false
		}
		results = rest
	}
	return true
}

// describeDamage returns a sentence on the damage, or nothing if there is none.
func (r *reader) describeDamage() string {
	if len(r.damage) == 0 {
		return ""
	}
	var lost int64
	for _, d := range r.damage {
		lost += d.end - d.start
	}
	return fmt.Sprintf("%s is damaged: %d bytes cannot be read, the first at offset %d", r.path, lost, r.damage[0].start)
}

func (r *reader) rewind() { r.chunks, r.records, r.results, r.slot = r.index, nil, nil, 0 }

// next moves on to the next job, and reports whether there is one.
func (r *reader) next() (bool, error) {
	for {
		if len(r.results) == 0 {
			more, err := r.nextRecord()
			if !more || err != nil {
				return false, r.blame(err)
			}
		}
		var err error
		r.result, r.results, err = cutResult(r.results)
		if err != nil {
			return false, r.blame(err)
		}
		slot := r.record.first
		r.record.first++
		if slot >= r.slot { // A job that was done twice counts once.
			r.job, r.slot = r.shard.job(slot), slot+1
			return true, nil
		}
	}
}

func (r *reader) blame(err error) error {
	if err == errNoRecord {
		return fmt.Errorf("%s: %w, or changed while it was read", r.path, err)
	}
	return err
}

func (r *reader) nextRecord() (bool, error) {
	if len(r.chunks)+len(r.records) == 0 {
		return false, nil
	}
	if err := r.open(); err != nil {
		return false, err
	}
	if r.brief {
		defer r.close()
	}
	for len(r.chunks) > 0 && (len(r.records) == 0 || r.chunks[len(r.chunks)-1].slot < r.records[len(r.records)-1].slot) {
		if err := r.openChunk(pop(&r.chunks).stretch); err != nil {
			return false, err
		}
	}
	due := pop(&r.records)
	if err := r.record.read(due.of(r.file)); err != nil {
		return false, err
	}
	if r.record.first != due.slot {
		return false, errNoRecord
	}
	r.results = r.record.bytes[recordHead:]
	return true, nil
}

func (r *reader) openChunk(chunk stretch) error {
	for chunk.start < chunk.end {
		if err := r.record.read(chunk.of(r.file)); err != nil {
			return err
		}
		end := chunk.start + int64(len(r.record.bytes))
		r.records = append(r.records, place{r.record.first, stretch{chunk.start, end}})
		chunk.start = end
	}
	slices.SortFunc(r.records, lowestLast)
	return nil
}

func pop(places *[]place) place {
	last := (*places)[len(*places)-1]
	*places = (*places)[:len(*places)-1]
	return last
}
