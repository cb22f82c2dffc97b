package report

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tron/tron/bitboard"

	"github.com/tron/tron/internal/printable"
	"github.com/tron/tron/tourney/census"
)

// perfectPlay sets games beside a census of their grid.
type perfectPlay struct {
	comparer
	census.Study
	dir, walls string
	verdicts   func([]bitboard.Cell) (wins, solved bool) // read when the first game needs them
	err        error
}

// findCensuses looks through the paths before any game is read, since games are not kept.
// Faults are left for the reading itself to tell.
func (r *reader) findCensuses(paths []string, by grouping) {
	seen := fileSet{}
	for _, path := range paths {
		_ = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.IsDir() {
				return r.ctx.Err()
			}
			if name != "." && strings.HasPrefix(entry.Name(), ".") {
				return fs.SkipDir
			}
			dir := path
			if name != "." {
				dir = filepath.Join(path, name)
			}
			s, err := census.Open(dir)
			info, statErr := os.Stat(dir)
			if err == nil && statErr == nil && len(s.Members) == 2 && seen.add(info) {
				r.perfect = append(r.perfect, &perfectPlay{comparer: newComparer(by), Study: s, dir: dir, walls: wallsName(s.Walls)})
			}
			return nil
		})
	}
}

// pair looks a game's start up. A census lets each coalition move as a block, the first one first.
// So it covers the games in which the solo player moves first, or for members "N 1", last.
func (p *perfectPlay) pair(from *reader, r *row, g *soloGame) {
	if r.width != p.Width || r.height != p.Height || from.tally.run.walls != p.walls || p.err != nil {
		return
	}
	players := len(r.locations)
	var soloCoalition int
	switch {
	case r.first == g.player && slices.Equal(p.Members, []int{1, players - 1}):
	case r.first == (g.player+1)%players && slices.Equal(p.Members, []int{players - 1, 1}):
		soloCoalition = 1
	default:
		return
	}
	if p.verdicts == nil {
		p.verdicts, p.err = census.Verdicts(from.ctx, p.dir)
	}
	if p.err != nil {
		return
	}
	wins, solved := p.verdicts(slices.Concat(r.locations[r.first:], r.locations[:r.first]))
	if solved {
		p.add(r, g, wins == (p.For == soloCoalition)) // One of two coalitions can always force a win.
	}
}

// perfectComparisons returns those that have pairs.
func (r *reader) perfectComparisons() (all []comparison, err error) {
	for _, p := range r.perfect {
		if p.err != nil {
			return nil, p.err
		}
		path := printable.Text(p.dir)
		i := slices.IndexFunc(r.censuses, func(c censusCounts) bool { return c.Path == path })
		if p.total.pairs() == 0 || i < 0 {
			continue
		}
		c := p.comparison(r.tally, path)
		c.Census = new(r.censuses[i])
		c.Census.Cells = nil
		all = append(all, c)
	}
	return all, nil
}
