//go:build !linux

package search

func (e *Engine) allocateTable(buckets int) error {
	e.table.buckets = make([]bucket, 0, buckets)
	return nil
}

func useHugePages([]bucket) {}
