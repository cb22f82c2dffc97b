package verify

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// Coverage counts what a verification has exercised.
type Coverage struct {
	Positions, Games, Proofs uint64
	Searches                 map[bitboard.Kernel]uint64 // on grids over 8x8, where the kernels differ
	search.Stats

	Skipped      uint64 // positions that the searcher would not answer, which count nowhere else
	Eliminations uint64 // positions with a player who is out, or is shut in within the depth
	Ties         uint64 // positions with more than one best move
	Walls        uint64 // positions with walls
	Named        uint64 // positions that were searched for a coalition that is not to move
	Crowds       uint64 // tiny positions beside the others, whose cuts were checked too
	Questions    uint64 // positions that one engine searched for several sides, values and depths in turn

	Depths     map[int]uint64    // positions, by the depth of their search
	FullDepths map[int]uint64    // those of them with a line that goes the whole depth
	Players    map[int]uint64    // positions, by their living players
	Judges     map[string]uint64 // positions, by what they were held to
	Without    map[string]uint64 // searches with a technique switched off, by its name
	Simulated  map[int]uint64    // simulated searches in which a move was stolen, by their threads
	GivenUp    uint64            // checks that took too long, and prove nothing
	Journal    JournalCounts

	wide bool // some grid was over 8x8
}

func newCoverage() Coverage {
	return Coverage{
		Searches: map[bitboard.Kernel]uint64{}, Depths: map[int]uint64{}, FullDepths: map[int]uint64{},
		Players: map[int]uint64{}, Judges: map[string]uint64{}, Without: map[string]uint64{}, Simulated: map[int]uint64{},
	}
}

func (c *Coverage) add(other Coverage) {
	c.Positions += other.Positions
	c.Games += other.Games
	c.Proofs += other.Proofs
	c.GivenUp += other.GivenUp
	c.Skipped += other.Skipped
	c.Eliminations += other.Eliminations
	c.Ties += other.Ties
	c.Walls += other.Walls
	c.Named += other.Named
	c.Crowds += other.Crowds
	c.Questions += other.Questions
	c.Stats.Add(other.Stats)
	c.Journal.add(other.Journal)
	c.wide = c.wide || other.wide
	addCounts(c.Searches, other.Searches)
	addCounts(c.Depths, other.Depths)
	addCounts(c.FullDepths, other.FullDepths)
	addCounts(c.Players, other.Players)
	addCounts(c.Judges, other.Judges)
	addCounts(c.Without, other.Without)
	addCounts(c.Simulated, other.Simulated)
}

func addCounts[K comparable](to, from map[K]uint64) {
	for key, n := range from {
		to[key] += n
	}
}

func oneIf(holds bool) uint64 {
	if holds {
		return 1
	}
	return 0
}

func (c *Coverage) countPosition(e *expectation) {
	c.Positions++
	c.Eliminations += oneIf(e.plain.ShutIn || e.position.Living() < len(e.Setup.Order))
	c.Ties += oneIf(e.plain.Tied)
	c.Walls += oneIf(len(e.Setup.Walls) > 0)
	c.Named += oneIf(!e.root.Ours())
	c.Depths[e.Depth]++
	c.Players[e.position.Living()]++
	c.Judges[e.judge]++
	if trial.Plain(e.Case).Lasts(e.Depth, 1e4) {
		c.FullDepths[e.Depth]++
	}
}

func (c *Coverage) countSearch(s bitboard.Setup, o search.Options, work search.Stats) {
	c.Stats.Add(work)
	if o.Simulation != nil && work.Steals > 0 {
		c.Simulated[o.Threads]++
	}
	if max(s.Width, s.Height) > 8 {
		c.wide = true
		c.Searches[o.Kernel]++
	}
	for _, t := range search.Techniques {
		if isOff(t, o.Tuning) {
			c.Without[t.Name]++
		}
	}
}

// A need is something that a verification must have exercised, if that applies to it.
type need struct {
	what    string
	applies bool
	count   uint64
}

// needs lists what a verification of the engine must have exercised.
func (v *Verification) needs(c Coverage) []need {
	deepest := slices.Max(slices.AppendSeq([]int{0}, maps.Keys(c.Depths)))
	drawn := v.drawsAll()
	deep := drawn && (v.MaxDepth == 0 || v.MaxDepth >= leastDepth)
	many := deep && c.Positions >= 200 // A few positions may all go without the rarer things.
	// The user's own trees may be too small to share, or to meet a position twice.
	large := deep || deepest >= leastDepth && c.PlanTries > 100

	needs := []need{
		{"proofs", drawn && v.MaxDepth == 0, c.Proofs},
		{"steals", deep && v.shares(), c.Steals},
		{"simulated searches", many && v.shares(), uint64(len(c.Simulated))},
		{"searches for a named coalition", many, c.Named},
		{"searches for several sides in turn", many, c.Questions},
		{"stopped searches", many, c.Journal.Stopped},
		{"resumed searches", many, c.Journal.Resumed},
		{"shared searches", many, c.Journal.Shared},
	}
	for _, t := range search.Techniques {
		applies := many && deepest >= 26 && v.Tuning == search.Tuning{} // Most cuts need deep positions of the right kind.
		switch t.Name {
		case "table":
			applies = large && v.tableShare() > 0
		case "plan":
			applies = deep
		case "split":
			applies = large && v.shares()
		}
		if t.Fired != nil && !isOff(t, v.Tuning) {
			needs = append(needs, need{t.Counter, applies, t.Fired(c.Stats)})
		}
	}
	for _, k := range v.Kernels {
		needs = append(needs, need{fmt.Sprintf("searches on the %v kernel", k), drawn || c.wide, c.Searches[k]})
	}
	return needs
}

// gaps names the first thing that could have been exercised and was not.
func (v *Verification) gaps(c Coverage) error {
	if c.Positions == 0 && c.Skipped > 0 {
		return fmt.Errorf("all %d positions were skipped, so nothing was checked", c.Skipped)
	}
	needs := []need{{"positions", true, c.Positions}}
	if v.NewSearcher == nil {
		needs = append(needs, v.needs(c)...)
	}
	for _, n := range needs {
		if n.applies && n.count == 0 {
			return fmt.Errorf("nothing was wrong, but there were no %s, so the check is incomplete; check more positions", n.what)
		}
	}
	return nil
}
