package journal

import (
	"container/heap"
	"context"
)

// each visits the results of the jobs below end, in order.
func each(ctx context.Context, readers []*reader, end uint64, visit func(job uint64, result []byte) error) error {
	var queue byJob
	for _, r := range readers {
		if more, err := r.next(); err != nil {
			return err
		} else if more {
			heap.Push(&queue, r)
		}
	}
	for len(queue) > 0 && queue[0].job < end {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := visit(queue[0].job, queue[0].result); err != nil {
			return err
		}
		if more, err := queue[0].next(); err != nil {
			return err
		} else if more {
			heap.Fix(&queue, 0)
		} else {
			heap.Pop(&queue)
		}
	}
	return nil
}

// byJob is a heap of readers.
type byJob []*reader

func (h byJob) Len() int           { return len(h) }
func (h byJob) Less(i, j int) bool { return h[i].job < h[j].job }
func (h byJob) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *byJob) Push(r any)        { *h = append(*h, r.(*reader)) }

func (h *byJob) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
