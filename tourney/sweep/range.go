package sweep

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tron/tron/internal/parse"
	"github.com/tron/tron/search"
)

// Range is the numbers from Low to High, both included. It is written A, A..B,
// or with High 0, A.. for an open end. One from [List] may have gaps, as in 4,8,16.
type Range struct {
	Low, High int
	list      string // the numbers as runes, which keeps ranges comparable; empty without gaps
}

// List returns the range of some depths or sizes, in whatever order they are given.
func List(numbers ...int) Range {
	numbers = slices.Compact(slices.Sorted(slices.Values(numbers)))
	if len(numbers) == 0 {
		return Range{}
	}
	r := Range{Low: numbers[0], High: numbers[len(numbers)-1]}
	if len(numbers) <= r.High-r.Low {
		for _, n := range numbers {
			r.list += string(rune(n))
		}
	}
	return r
}

// ParseList reads a range, or several with blanks or commas between them, as in 2..4,8,16.
func ParseList(text string) (Range, error) {
	ranges, err := parse.List(ParseRange)(regexp.MustCompile(`\s*\.\.\s*`).ReplaceAllString(text, ".."))
	if err != nil {
		return Range{}, err
	}
	if len(ranges) == 1 {
		return ranges[0], nil
	}
	var numbers []int
	for _, r := range ranges {
		if r.High == 0 || r.High > search.MaxDepth {
			return Range{}, fmt.Errorf("%v is not allowed in a list; give it an end of at most %d", r, search.MaxDepth)
		}
		numbers = append(numbers, r.all()...)
	}
	return List(numbers...), nil
}

// all returns the numbers in rising order. The zero range holds 0.
func (r Range) all() (numbers []int) {
	for _, n := range r.list {
		numbers = append(numbers, int(n))
	}
	for n := r.Low; n <= r.High && r.list == ""; n++ {
		numbers = append(numbers, n)
	}
	return numbers
}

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
	if r.list != "" {
		return strings.ReplaceAll(strings.Trim(fmt.Sprint(r.all()), "[]"), " ", ",")
	}
	switch r.High {
	case r.Low:
		return strconv.Itoa(r.Low)
	case 0:
		return fmt.Sprintf("%d..", r.Low)
	}
	return fmt.Sprintf("%d..%d", r.Low, r.High)
}

// MarshalText writes the range as [ParseList] reads it.
func (r Range) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText is [ParseList].
func (r *Range) UnmarshalText(text []byte) (err error) {
	*r, err = ParseList(string(text))
	return err
}
