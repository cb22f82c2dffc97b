package report

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/tron/tron/tourney/bot"
	"github.com/tron/tron/tourney/internal/roster"

	"github.com/tron/tron/internal/printable"
	"github.com/tron/tron/tourney/internal/journal"
	"github.com/tron/tron/tourney/sweep"
)

// study reads the study in a folder, and returns the names that belong to it.
// They are nil if there is none.
func (r *reader) study(dir string, named bool) (own map[string]bool, err error) {
	m, _ := journal.ReadManifest(dir) // If that fails, the study tells why.
	switch {
	case m.Kind == "census":
		err = r.census(dir)
	case m.Kind == "match":
		err = r.match(dir, named)
	case m.Kind == "sweep" || journal.HasJournals(dir):
		err = r.sweep(dir, m)
	default:
		return nil, nil
	}
	r.uses(journal.Files(dir)...)
	own = map[string]bool{}
	for _, name := range journal.Entries(m.Kind) {
		own[name] = true
	}
	return own, err
}

func (r *reader) match(dir string, named bool) error {
	message := fmt.Sprintf("%s holds a match, which has no solo player; for its standings, run: tron merge %s", dir, printable.Path(dir))
	if named {
		return journal.Refuse("%s", message)
	}
	r.notes.addf("%s", message)
	return nil
}

// sweep reads the journals, because the games file is missing or out of date
// until the study is finished and merged.
func (r *reader) sweep(dir string, m journal.Manifest) error {
	gamesFile := filepath.Join(dir, journal.Results("sweep"))
	info, err := os.Stat(gamesFile)
	merged := err == nil
	if merged && !r.seen.add(info) {
		r.notes.addf("%s is not read, because its %s has been", dir, info.Name())
		return nil
	}
	d, err := r.openSweep(dir, m)
	if err != nil {
		return err
	}
	before := r.tally.rows
	err = r.journals(dir, d)
	switch held := r.tally.rows - before; {
	case err != nil:
	case merged && held == 0:
		r.notes.addf("%s has no journal, so its %s is read", dir, info.Name())
		err = r.file(gamesFile, d)
	case merged && held < m.Jobs:
		err = r.checkNothingLost(gamesFile, held)
	}
	if held, planned := r.tally.rows-before, max(m.Jobs, m.GrowingTo); held < planned {
		r.notes.addf("%s is unfinished: the figures are from the %d of its %d games that it holds", dir, held, planned)
	}
	return err
}

// openSweep returns the design of a sweep, and notes what weakens its figures.
func (r *reader) openSweep(dir string, m journal.Manifest) (design, error) {
	s, err := sweep.Open(dir)
	if err != nil {
		return design{}, err
	}
	if other, used := r.seeds[s.Seed]; used {
		r.notes.addf("%s has the same seed as %s, and so the same starts: "+
			"a game that both hold is counted twice, and pooled intervals are too narrow", dir, other)
	} else {
		r.seeds[s.Seed] = dir
	}
	if len(s.Locations) > 0 {
		r.notes.addf("%s has fixed start cells, so its games repeat, and its intervals say nothing of other starts", dir)
	}
	if len(s.Walls) > 0 {
		r.notes.addf("%s has walls, and its games are counted with any others of their size", dir)
	}
	d := design{soloPlayer: max(slices.Index(s.Order, 0), 0), combinations: int64(m.Jobs / max(s.Games, 1))}
	d.walls, d.repeats = wallsName(s.Walls), s.Distinct(sweep.Outcome{Games: math.MaxUint64}) < math.MaxUint64
	d.valuation = s.Valuation
	for side, text := range [...]string{s.SoloBot, s.CoalitionBot} {
		if text != "" {
			d.bots[side] = r.nameBot(dir, m, text, s.MoveTime)
		}
	}
	first := "drawn"
	if s.First != nil {
		first = fmt.Sprint(*s.First)
	}
	ways := fmt.Sprintf("the solo player is player %d, and the first to move is %s", d.soloPlayer, first)
	if r.ways = cmp.Or(r.ways, ways); r.ways != ways {
		r.notes.addf("in %s %s, unlike in an earlier sweep; their games are counted together", dir, ways)
	}
	return d, nil
}

// nameBot returns a bot's name in the report, which has a number if another bot or version has the same.
func (r *reader) nameBot(dir string, m journal.Manifest, text string, moveTime time.Duration) string {
	one := roster.Roster{Host: bot.Host{MoveTime: moveTime}}
	one.Add("", text)
	one.Stored(&m)
	spec := one.Specs[0]
	identity := fmt.Sprint(spec.Meaning(), m.Programs[spec.Name])
	if !slices.Contains(r.namesakes[spec.Name], identity) {
		r.namesakes[spec.Name] = append(r.namesakes[spec.Name], identity)
	}
	name := printable.Text(spec.Name)
	if place := slices.Index(r.namesakes[spec.Name], identity); place > 0 {
		name = fmt.Sprintf("%s #%d", name, place+1)
		r.notes.addf("%s has another bot or version under the name %q, which is called %q here", dir, spec.Name, name)
	}
	return name
}

func (r *reader) journals(dir string, d design) error {
	r.tally.begin(d)
	var lines decoder
	return sweep.VisitRows(r.ctx, dir, func(line []byte) error {
		line = bytes.TrimSuffix(line, []byte{'\n'})
		if isGame, _ := lines.decode(line); !isGame {
			return journal.Refuse("a journal of %s holds %.80q, which is no result row", dir, line)
		}
		if err := r.tally.add(&lines.row); err != nil {
			return journal.Refuse("%s: %w", dir, err)
		}
		return r.tick()
	})
}

// checkNothingLost refuses a folder whose journals have less than they once had.
func (r *reader) checkNothingLost(gamesFile string, held uint64) error {
	lines, err := journal.CountLines(r.ctx, gamesFile)
	if err == nil && lines > held+1 { // One is the header.
		return journal.Refuse("%s has %d games, but the journals beside it have only %d; "+
			"run the sweep again to mend them, or give that file in place of the folder", gamesFile, lines-1, held)
	}
	return err
}

// namedFile reads a file that the user named. A sweep's games file is read with
// what the manifest beside it tells.
func (r *reader) namedFile(path string) error {
	dir := filepath.Dir(path)
	m, _ := journal.ReadManifest(dir) // If that fails, the study tells why.
	switch name := filepath.Base(path); {
	case m.Kind == "match" && name == journal.Results(m.Kind):
		return r.match(dir, true)
	case m.Kind != "sweep" || name != journal.Results(m.Kind):
		return r.file(path, design{})
	}
	r.uses(journal.Files(dir)...)
	if m.Damage != "" {
		r.notes.addf("%s", m.Damage)
	}
	d, err := r.openSweep(dir, m)
	if err != nil {
		return journal.Refuse("%w", err)
	}
	before := r.tally.rows
	err = r.file(path, d)
	if held := r.tally.rows - before; held < m.Jobs {
		r.notes.addf("%s has %d of its study's %d games; give the folder for all that have been played", path, held, m.Jobs)
	}
	return err
}
