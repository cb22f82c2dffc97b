// Package mirror searches the mirror images of a position. They have one value, but their
// costs differ by luck, so a single one can mislead.
package mirror

import (
	"context"
	"fmt"

	"github.com/tron/tron/bench/internal/sample"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/search"
)

// Count is the number of ways to mirror and turn a grid.
const Count = 8

// Images are the different mirror images of one case. The first is the case itself.
type Images struct {
	Cases []trial.Case
	value *int // of them all, once it is known
}

// Of returns the images of a case. A symmetric position has fewer than [Count].
func Of(c trial.Case) *Images {
	images, seen := new(Images), map[string]bool{}
	if c.Want != nil {
		images.value = new(c.Want.Value)
	}
	for i := range Count {
		image := sample.Turned(c, i&1 != 0, i&2 != 0, i&4 != 0)
		if i > 0 {
			image.Want = nil // Another move may come first among equals.
		}
		key := ""
		if p, err := image.Position(); err == nil { // Search reports the error.
			key = fmt.Sprint(image.Setup.Size(), p.Hash())
		}
		if !seen[key] {
			seen[key] = true
			images.Cases = append(images.Cases, image)
		}
	}
	return images
}

// Search searches image i afresh, counting round and round. It fails with [trial.ErrWrong]
// unless all searches of that image give one move, and all images one value.
func (m *Images) Search(ctx context.Context, s trial.Searcher, i int) (search.Result, error) {
	c := &m.Cases[i%len(m.Cases)]
	p, err := c.Position()
	if err != nil {
		return search.Result{}, err
	}
	r, err := trial.SearchAfresh(ctx, s, p, c)
	if err == nil && m.value == nil {
		m.value = new(r.Value)
	}
	if err == nil && r.Value != *m.value {
		err = fmt.Errorf("%w: the value %d, where a mirror image has %d", trial.ErrWrong, r.Value, *m.value)
	}
	if err != nil && ctx.Err() == nil && c != &m.Cases[0] {
		err = fmt.Errorf("%w; the image is %s", err, trial.SetupFlags(*c))
	}
	return r, err
}
