package report

import (
	"fmt"

	"github.com/tron/tron/internal/printable"
	"github.com/tron/tron/tourney/census"
	"github.com/tron/tron/tourney/internal/journal"
	"github.com/tron/tron/tourney/stats"
)

// censusCounts are the exact counts of one census, which are in no rate.
type censusCounts struct {
	Path    string        `json:"path"`
	Width   int           `json:"width"`
	Height  int           `json:"height"`
	Members []int         `json:"members"`
	For     int           `json:"for"`
	Starts  uint64        `json:"starts"` // solved so far
	Total   uint64        `json:"total_starts"`
	Wins    uint64        `json:"wins"`
	Trivial uint64        `json:"trivial"`
	Cells   []census.Cell `json:"cells,omitempty"`   // all but walls
	Sampled bool          `json:"sampled,omitempty"` // the starts were drawn at random
}

// verdict says what the census has found.
func (c censusCounts) verdict() string {
	if c.Sampled {
		low, high := stats.Wilson(float64(c.Wins), float64(c.Starts))
		return fmt.Sprintf("On %dx%d with members %s, coalition %d wins %d (%.2f%%) of %d drawn starts: %.2f%% to %.2f%% of all, at 95%%.",
			c.Width, c.Height, spaced(c.Members), c.For, c.Wins, 100*float64(c.Wins)/float64(c.Starts), c.Starts, 100*low, 100*high)
	}
	starts := fmt.Sprintf("all %d starts", c.Starts)
	if c.Starts < c.Total {
		starts = fmt.Sprintf("the %d starts solved so far, out of %d", c.Starts, c.Total)
	}
	return fmt.Sprintf("On %dx%d with members %s, coalition %d wins exactly %d (%.2f%%) of %s.",
		c.Width, c.Height, spaced(c.Members), c.For, c.Wins, 100*float64(c.Wins)/float64(c.Starts), starts)
}

func (r *reader) census(dir string) error {
	s, err := census.Open(dir)
	if err != nil {
		return err
	}
	// The census itself stops on a signal, so the tick's error is not needed.
	result, err := census.Read(r.ctx, dir, func() { _ = r.tick() })
	if err != nil {
		return err
	}
	if result.Starts == 0 {
		return journal.Refuse("the journals of %s hold no solved start; run the census again", dir)
	}
	if result.Starts < result.Total {
		r.notes.addf("%s is unfinished: it holds %d of its %d starts, which are no random sample", dir, result.Starts, result.Total)
	}
	c := censusCounts{
		Path: printable.Text(dir), Width: s.Width, Height: s.Height, Members: s.Members, For: s.For, Sampled: s.Sample > 0,
		Starts: result.Starts, Total: result.Total, Wins: result.Wins, Trivial: result.Trivial, Cells: result.Cells,
	}
	r.censuses = append(r.censuses, c)
	return nil
}
