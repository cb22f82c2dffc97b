package journal

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"slices"
)

// A journal file is a header and then records, in the order that they were
// finished. All numbers are little-endian.
//
//	header:  "tronjnl1", the study's id (16 bytes), shard index and count (4 each)
//	record:  CRC-32C of the rest (4), length of the results (4), first slot (8),
//	         number of slots (4), and for each slot a varint length and its result
const (
	magic        = "tronjnl1"
	idBytes      = 16
	headerBytes  = 32
	recordHead   = 20
	maxRecordLen = 64 << 20
)

func header(m Manifest, s shard) []byte {
	id := m.id()
	b := append([]byte(magic), id[:]...)
	return binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(b, uint32(s.Index)), uint32(s.Count))
}

func checksum(b []byte) uint32 { return crc32.Checksum(b, crc32.MakeTable(crc32.Castagnoli)) }

// A record holds the results of consecutive slots.
type record struct {
	first, count uint64
	bytes        []byte // all of it, head first
}

func (r *record) reset(first uint64) {
	r.first, r.count, r.bytes = first, 0, append(r.bytes[:0], make([]byte, recordHead)...)
}

func (r *record) add(result []byte) {
	r.bytes = append(binary.AppendUvarint(r.bytes, uint64(len(result))), result...)
	r.count++
}

// seal fills in the head.
func (r *record) seal() []byte {
	binary.LittleEndian.PutUint32(r.bytes[4:], uint32(len(r.bytes)-recordHead))
	binary.LittleEndian.PutUint64(r.bytes[8:], r.first)
	binary.LittleEndian.PutUint32(r.bytes[16:], uint32(r.count))
	binary.LittleEndian.PutUint32(r.bytes, checksum(r.bytes[4:]))
	return r.bytes
}

// errNoRecord says that no whole record starts here: the file ends, or is damaged.
var errNoRecord = errors.New("the journal is damaged")

// parseHead returns what the head of a record claims, and whether a record can be so.
func parseHead(head []byte) (length int64, first, count uint64, possible bool) {
	length = int64(binary.LittleEndian.Uint32(head[4:]))
	first = binary.LittleEndian.Uint64(head[8:])
	count = uint64(binary.LittleEndian.Uint32(head[16:]))
	return length, first, count, length <= maxRecordLen && 0 < count && count <= uint64(length)
}

// read reads the next record.
func (r *record) read(from io.Reader) error {
	r.reset(0)
	if err := readFull(from, r.bytes); err != nil {
		return err
	}
	length, first, count, possible := parseHead(r.bytes)
	if !possible {
		return errNoRecord
	}
	r.first, r.count = first, count
	r.bytes = slices.Grow(r.bytes, int(length))[:recordHead+length]
	if err := readFull(from, r.bytes[recordHead:]); err != nil {
		return err
	}
	if binary.LittleEndian.Uint32(r.bytes) != checksum(r.bytes[4:]) {
		return errNoRecord
	}
	return nil
}

func readFull(from io.Reader, b []byte) error {
	_, err := io.ReadFull(from, b)
	if err == io.EOF || err == io.ErrUnexpectedEOF {
		return errNoRecord
	}
	return err
}

// cutResult splits the first result off a record's results.
func cutResult(results []byte) (result, rest []byte, err error) {
	length, n := binary.Uvarint(results)
	if n <= 0 || length > uint64(len(results)-n) {
		return nil, nil, errNoRecord
	}
	return results[n:][:length], results[n:][length:], nil
}
