package sweep

import (
	"fmt"
	"strconv"
	"strings"
)

// Range is the numbers from Low to High, both included. It is written A, A..B,
// or with High 0, A.. for an open end.
type Range struct{ Low, High int }

// ParseRange reads a range of numbers from 1 up.
func ParseRange(text string) (r Range, err error) {
	low, high, two := strings.Cut(text, "..")
	high = strings.TrimSpace(high)
	if !two {
		high = strings.TrimSpace(low)
	}
	r.Low, err = strconv.Atoi(strings.TrimSpace(low))
	if err == nil && high != "" {
		r.High, err = strconv.Atoi(high)
	}
	if err != nil || r.Low < 1 {
		return Range{}, fmt.Errorf("%q is not allowed; give A or A..B, with whole numbers from 1 up", text)
	}
	if high != "" && r.High < r.Low {
		return Range{}, fmt.Errorf("%q is reversed; give the smaller number first", text)
	}
	return r, nil
}

func (r Range) String() string {
	switch r.High {
	case r.Low:
		return strconv.Itoa(r.Low)
	case 0:
		return fmt.Sprintf("%d..", r.Low)
	}
	return fmt.Sprintf("%d..%d", r.Low, r.High)
}

// MarshalText writes the range as [ParseRange] reads it.
func (r Range) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText is [ParseRange].
func (r *Range) UnmarshalText(text []byte) (err error) {
	*r, err = ParseRange(string(text))
	return err
}
