// Package parse reads the values that flags and the cells of tables have in common.
package parse

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/exp/constraints"
)

// Number reads a whole number from least to most.
func Number[T constraints.Integer](least, most T) func(string) (T, error) {
	return func(text string) (T, error) {
		digits := strings.TrimPrefix(strings.TrimSpace(text), "+")
		if n, err := strconv.ParseInt(digits, 10, 64); err == nil && n < 0 && least < 0 && n >= int64(least) {
			return T(n), nil
		}
		n, err := strconv.ParseUint(digits, 10, 64)
		if err != nil || n < uint64(max(least, 0)) || n > uint64(most) {
			return 0, fmt.Errorf("%q is not allowed; give a whole number from %d to %d", text, least, most)
		}
		return T(n), nil
	}
}

// List reads values with blanks or commas between them.
func List[T any](parse func(string) (T, error)) func(string) ([]T, error) {
	return func(text string) ([]T, error) {
		var list []T
		for _, field := range strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
			item, err := parse(field)
			if err != nil {
				return nil, err
			}
			list = append(list, item)
		}
		if list == nil {
			return nil, fmt.Errorf("%q is an empty list; put blanks or commas between its values", text)
		}
		return list, nil
	}
}
