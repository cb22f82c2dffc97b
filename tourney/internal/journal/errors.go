package journal

import (
	"errors"
	"fmt"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney"
)

// A marked error also matches its mark, which adds nothing to its text.
type marked struct {
	error
	mark error
}

func (m marked) Unwrap() []error { return []error{m.error, m.mark} }

// Refuse returns an error that matches [tourney.ErrRefused].
func Refuse(format string, args ...any) error {
	return marked{fmt.Errorf(format, args...), tourney.ErrRefused}
}

// RefuseField is Refuse for one setting, which is named as its flag is.
func RefuseField(field, format string, args ...any) error {
	return Refuse("%w", &bitboard.SetupError{Field: field, Problem: fmt.Sprintf(format, args...)})
}

var errResultStands = errors.New("the result stands")

// WithResult marks an error after which all that was counted still holds, such as a full disk.
func WithResult(err error) error {
	if err == nil {
		return nil
	}
	return marked{err, errResultStands}
}

// HasResult reports whether an error is nil, or comes from [WithResult].
func HasResult(err error) bool { return err == nil || errors.Is(err, errResultStands) }
