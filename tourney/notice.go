package tourney

import (
	"context"
	"fmt"
)

type noticeKey struct{}

// WithNotice returns a context under which whatever reads a study's folder tells
// notice of the damage that it meets. Notice may be called from any goroutine.
// If it is nil, the context's own stays.
func WithNotice(ctx context.Context, notice func(string)) context.Context {
	if notice == nil {
		return ctx
	}
	return context.WithValue(ctx, noticeKey{}, notice)
}

// Noticef gives a sentence to the context's notice, if it has one.
func Noticef(ctx context.Context, format string, args ...any) {
	if notice, _ := ctx.Value(noticeKey{}).(func(string)); notice != nil {
		notice(fmt.Sprintf(format, args...))
	}
}
