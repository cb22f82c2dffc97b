package report

import (
	"fmt"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/internal/printable"
	"github.com/tron/tron/tourney/census"
	"github.com/tron/tron/tourney/internal/journal"
	"github.com/tron/tron/tourney/stats"
)

// Census is the exact counts of one census, which are in no rate.
type Census struct {
	Path    string       `json:"path"`
	Width   int          `json:"width"`
	Height  int          `json:"height"`
	Members []int        `json:"members"`
	For     int          `json:"for"`
	Starts  uint64       `json:"starts"` // solved so far
	Total   uint64       `json:"total_starts"`
	Wins    uint64       `json:"wins"`
	Trivial uint64       `json:"trivial"`
	Cells   []CensusCell `json:"cells,omitempty"`   // all but walls
	Sampled bool         `json:"sampled,omitempty"` // the starts were drawn at random
}

// CensusCell counts the starts with player 0 on one cell.
type CensusCell struct {
	X      int    `json:"x"`
	Y      int    `json:"y"`
	Starts uint64 `json:"starts"`
	Wins   uint64 `json:"wins"`
}

// verdict says what the census has found.
func (c Census) verdict() string {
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
	c := Census{
		Path: printable.Text(dir), Width: s.Width, Height: s.Height, Members: s.Members, For: s.For, Sampled: s.Sample > 0,
		Starts: result.Starts, Total: result.Total, Wins: result.Wins, Trivial: result.Trivial,
	}
	for i := range s.Width * s.Height {
		cell := bitboard.Cell{X: i % s.Width, Y: i / s.Width}
		if count, free := result.ByCell[cell]; free {
			c.Cells = append(c.Cells, CensusCell{cell.X, cell.Y, count.Starts, count.Wins})
		}
	}
	r.censuses = append(r.censuses, c)
	return nil
}
