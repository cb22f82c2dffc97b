package bot

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"strconv"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/game"
)

// This file divides the memory for tables. The moves of paranoid do not depend on its table, so that
// takes what is left. Those of strong and perfect do, so in a study their tables have a fixed size.

// hashOption is that size in MiB.
var hashOption = Option{Name: "hash", Max: search.MaxTableBytes >> 20, Default: 8}

// leastSearchBytes is what a worker should have for the paranoid search of each seat.
const leastSearchBytes = 1 << 20

// tablesOf returns how many tables of the size of its hash option a bot fills.
func (h *Host) tablesOf(spec Spec) int {
	switch {
	case spec.kind.Name == "strong" && h.Rules == bitboard.CodinGame: // Its tree counts as one.
		return 2
	case spec.kind.Name == "strong" || spec.kind.Name == "perfect":
		return 1
	}
	return 0
}

// Divide shares the memory out among the workers of a study, which have some seats each. Zero
// workers means one for each core. It returns how many to use, which with AllTables is no more
// than fit. If not even one fits, the bots' own tables are cut, and [Host.Version] says so.
func (h *Host) Divide(ctx context.Context, workers, seats int) int {
	workers = cmp.Or(workers, runtime.GOMAXPROCS(0))
	need, tables, largest := 0, 0, map[string]int{} // for one seat, which keeps one engine of each kind
	for _, spec := range h.specs {
		before, known := largest[spec.kind.Name]
		largest[spec.kind.Name] = max(before, h.tablesOf(spec)*spec.Value("hash")<<20)
		need += largest[spec.kind.Name] - before
		if !known {
			tables += h.tablesOf(spec)
		}
	}
	total := h.Engine.TableBytes
	if !h.AllTables || total == 0 || need == 0 {
		h.searchBytes = total / workers / seats
		return workers
	}
	each := seats * (need + leastSearchBytes)
	if workers*each > total {
		workers = max(total/each, 1)
		tourney.Noticef(ctx, "the bots of one worker need %d MiB of tables, so only %d run in %d MiB", each>>20, workers, total>>20)
	}
	share := total / workers / seats
	h.searchBytes = max(share-need, 0)
	if need > share {
		h.mostBytes = share / tables
		tourney.Noticef(ctx, "warning: the bots' tables are cut to %d KiB, which may change their moves", h.mostBytes>>10)
	}
	return workers
}

// OneGame returns a bot for a game outside a study, among so many. Its tables take an equal share
// of the memory, unless its spec says otherwise.
func (h *Host) OneGame(spec Spec, bots int, seed uint64) (game.Bot, error) {
	own, spec := h.forOneGame(spec, bots)
	return own.emptySeat().Bot(spec, seed)
}

func (h *Host) forOneGame(spec Spec, bots int) (*Host, Spec) {
	own := *h
	own.searchBytes = h.Engine.TableBytes / bots
	if spec.kind.Name == "perfect" || h.tablesOf(spec) > 1 { // The first also has a search.
		own.searchBytes /= 2
	}
	if _, given := spec.values["hash"]; !given && h.tablesOf(spec) > 0 {
		spec, _ = spec.With("hash", strconv.Itoa(hashOption.Max))
		own.mostBytes = own.searchBytes
	} else if h.AllTables {
		own.mostBytes = own.searchBytes
	}
	return &own, spec
}

// tableBytes returns the size of the table of a bot with a [hashOption].
func (h *Host) tableBytes(spec Spec) int { return min(spec.Value("hash")<<20, h.mostBytes) }

// Version returns what tells a registered bot from others with the same spec.
func (h *Host) Version(spec Spec) string {
	if bytes := h.tableBytes(spec); h.tablesOf(spec) > 0 && bytes < spec.Value("hash")<<20 {
		return fmt.Sprintf("%d with its table cut to %d KiB", spec.kind.Version, bytes>>10)
	}
	return strconv.Itoa(spec.kind.Version)
}
