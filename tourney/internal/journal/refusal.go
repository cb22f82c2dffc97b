package journal

import (
	"fmt"

	"github.com/tron/tron/tourney"
)

// refusal is an error that matches tourney.ErrRefused.
type refusal struct{ error }

func (refusal) Is(target error) bool { return target == tourney.ErrRefused }
func (r refusal) Unwrap() error      { return r.error }

// Refuse returns an error that matches [tourney.ErrRefused].
func Refuse(format string, args ...any) error { return refusal{fmt.Errorf(format, args...)} }
