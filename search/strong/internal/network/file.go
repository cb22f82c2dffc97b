package network

import (
	"bytes"
	"encoding/binary"
	"fmt"
)

// A file of format 1 is this line, and then every weight of a [Set] in order, as a little-endian float32.
const header = "tron networks 1\n"

// Encode returns the set as a file.
func (s *Set) Encode() ([]byte, error) {
	return binary.Append([]byte(header), binary.LittleEndian, s)
}

// Decode reads what [Set.Encode] wrote.
func Decode(file []byte) (*Set, error) {
	s := new(Set)
	weights, known := bytes.CutPrefix(file, []byte(header))
	if !known || len(weights) != binary.Size(s) {
		return nil, fmt.Errorf("the file of networks is not the line %q and then %d bytes", header, binary.Size(s))
	}
	_, err := binary.Decode(weights, binary.LittleEndian, s)
	return s, err
}
