package journal

import (
	"cmp"
	"context"
	"slices"
)

// each visits the results of the jobs below end, in order, from the start of every journal.
func each(ctx context.Context, readers []*reader, end uint64, visit visitor) error {
	var queue []*reader // by their next job, the lowest first
	advance := func(r *reader) error {
		more, err := r.next()
		if more {
			at, _ := slices.BinarySearchFunc(queue, r, func(a, b *reader) int { return cmp.Compare(a.job, b.job) })
			queue = slices.Insert(queue, at, r)
		}
		return err
	}
	for _, r := range readers {
		r.rewind()
		if err := advance(r); err != nil {
			return err
		}
	}
	for len(queue) > 0 && queue[0].job < end {
		r := queue[0]
		queue = slices.Delete(queue, 0, 1)
		if err := cmp.Or(ctx.Err(), visit(r.job, r.result), advance(r)); err != nil {
			return err
		}
	}
	return nil
}
