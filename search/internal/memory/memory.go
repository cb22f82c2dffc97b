// Package memory holds large tables, of which only the part in use is touched.
package memory

import (
	"fmt"
	"unsafe"
)

// Reserve returns an empty table with room for so many bytes, and for at least
// one T, which must hold no pointers. It lasts as long as owner does.
func Reserve[T, Owner any](owner *Owner, bytes int) ([]T, error) {
	table, err := reserve[T](owner, max(bytes/int(unsafe.Sizeof(*new(T))), 1))
	if err != nil {
		return nil, fmt.Errorf("a table of %d MiB is more than this machine can give: %w", bytes>>20, err)
	}
	return table, nil
}

// Grow returns the table with n elements in use, the new ones zero.
func Grow[T any](table []T, n int) []T {
	useHugePages(table[:n])
	return GrowSmoothly(table, n)
}

// GrowSmoothly is Grow without asking for huge pages.
func GrowSmoothly[T any](table []T, n int) []T {
	clear(table[len(table):n]) // also saves the second page fault that a first read would bring
	return table[:n]
}
