package search

import (
	"context"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/tron/tron/bitboard"
)

// A shelf is the notes of all runs, which each reaches through its own [desk].
type shelf struct {
	mutex sync.Mutex
	notes [][]byte
	desks map[*desk]bool
}

// A desk is a journal. It loses some notes, and kills its search after so many.
type desk struct {
	*shelf
	inbox chan []byte
	lose  func() bool
	life  int
	kill  func()
}

func (d *desk) Add(note []byte) {
	defer runtime.Gosched() // The searches take turns, on any number of cores.
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.life--
	if d.life < 0 {
		d.kill()
	}
	if d.life < 0 || d.lose != nil && d.lose() {
		return
	}
	d.notes = append(d.notes, note)
	for other := range d.desks {
		if other != d {
			select {
			case other.inbox <- note:
			default:
			}
		}
	}
}

func (d *desk) Follow(hear func([]byte)) (stop func()) {
	d.mutex.Lock()
	earlier := d.notes
	d.inbox, d.desks[d] = make(chan []byte, 1<<10), true
	d.mutex.Unlock()
	for _, note := range earlier {
		hear(note)
	}
	var running sync.WaitGroup
	running.Go(func() {
		for note := range d.inbox {
			hear(note)
		}
	})
	return func() {
		d.mutex.Lock()
		delete(d.desks, d)
		close(d.inbox)
		d.mutex.Unlock()
		running.Wait()
	}
}

const immortal = 1 << 30

func (s *shelf) search(t testing.TB, d desk, o Options, p *bitboard.Position, q Query) Result {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	d.shelf, d.kill, q.Journal = s, cancel, &d
	r, err := newEngine(t, o).Search(ctx, p, q)
	if err != nil {
		t.Error(err)
	}
	return r
}

func newShelf() *shelf { return &shelf{desks: map[*desk]bool{}} }

// midGame draws a position, and a depth that takes some thousands of nodes.
func midGame(t *testing.T, r *rand.Rand) (*bitboard.Position, int) {
	members := [][]int{{1, 1}, {1, 2}, {2, 2}, {1, 1, 1, 1}, {3, 2}}[r.IntN(5)]
	template := bitboard.Template{Width: 5 + r.IntN(8), Height: 5 + r.IntN(8), Members: members, Random: true}
	setup, _ := template.Setup(r.Uint64())
	p, _ := bitboard.NewPosition(setup)
	for range r.IntN(12) {
		if moves := slices.Collect(p.Moves().All()); len(moves) > 0 {
			p.Make(moves[r.IntN(len(moves))])
		}
	}
	depth := 8
	for depth < 40 {
		depth += 1 + r.IntN(3)
		if found, _ := newEngine(t, Options{}).Search(t.Context(), p, Query{Depth: depth}); found.Nodes > 4000 {
			break
		}
	}
	return p, depth
}

func drawOptions(r *rand.Rand) Options {
	low := 1 + r.IntN(5)
	o := Options{Threads: 1 + r.IntN(2), TableBytes: []int{0, 256, 1 << 18}[r.IntN(3)]}
	if r.IntN(3) > 0 {
		o.Tuning = Tuning{TableDepth: low, RoamDepth: 1 + r.IntN(6), GuessDepth: 6 + r.IntN(6)}
	}
	o.Tuning.SplitDepth = 1 + r.IntN(4) // Small subtrees then get notes too.
	if o.Threads > 1 && r.IntN(2) == 0 {
		o.Threads, o.Simulation = 5, &Simulation{Seed: r.Uint64(), Node: 100, Steal: 200}
	}
	return o
}

// checkResult holds a result, of whatever depth it reached, to a search with no journal.
func checkResult(t *testing.T, p *bitboard.Position, q Query, got Result) {
	want, _ := newEngine(t, Options{}).Search(t.Context(), p, Query{Depth: got.Depth, AllMoves: q.AllMoves})
	if got.Best != want.Best || got.Value != want.Value || !maps.Equal(got.MoveValues, want.MoveValues) {
		t.Errorf("%+v after %v at depth %d: %v %d %v, want %v %d %v",
			p.Setup(), p.Line(), got.Depth, got.Best, got.Value, got.MoveValues, want.Best, want.Value, want.MoveValues)
	}
	end := p.Clone()
	if err := end.Play(got.PV...); err != nil || got.Best != bitboard.Out && got.PV[0] != got.Best {
		t.Errorf("the line %v for %v: error %v", got.PV, got.Best, err)
	}
	ours := 0
	for player, cells := range end.Territory() {
		if p.Coalition(player) == p.Coalition(p.Mover()) {
			ours += cells
		}
	}
	if len(got.PV) == got.Depth && ours != got.Value {
		t.Errorf("the line %v leads to %d, not %d", got.PV, ours, got.Value)
	}
}

func rounds() int {
	if testing.Short() {
		return 12
	}
	return 60
}

func TestKillsAndLostNotesChangeNoAnswer(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range rounds() {
		p, depth := midGame(t, r)
		s, lot := newShelf(), rand.New(rand.NewPCG(r.Uint64(), 0))
		for run := 8; run >= 0; run-- {
			d, q := desk{life: 20 + r.IntN(150), lose: func() bool { return lot.IntN(10) == 0 }}, Query{Depth: depth, AllMoves: r.IntN(5) == 0}
			if run == 0 {
				d.life = immortal
			} else if r.IntN(4) == 0 {
				q.Depth -= r.IntN(4)
			}
			got := s.search(t, d, drawOptions(r), p, q)
			checkResult(t, p, q, got)
			if run == 0 && got.Depth != depth {
				t.Fatalf("depth %d of %d", got.Depth, depth)
			}
		}
	}
}

func TestProcessesAgree(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range rounds() {
		p, depth := midGame(t, r)
		s, q := newShelf(), Query{Depth: depth + 2}
		var all sync.WaitGroup
		for _, life := range []int{r.IntN(200), immortal, immortal, immortal} {
			o, d := drawOptions(r), desk{life: life}
			all.Go(func() {
				got := s.search(t, d, o, p, q)
				checkResult(t, p, q, got)
				if life == immortal && got.Depth != q.Depth {
					t.Errorf("depth %d of %d", got.Depth, q.Depth)
				}
			})
		}
		all.Wait()
	}
}

func TestNotesSaveWork(t *testing.T) {
	o := Options{TableBytes: 4 << 20, Tuning: Tuning{SplitDepth: 5}}
	four := bitboard.Template{Width: 20, Height: 20, Locations: []bitboard.Cell{{X: 5, Y: 5}, {X: 9, Y: 11}, {X: 15, Y: 4}, {X: 17, Y: 17}}}
	for depth, template := range map[int]bitboard.Template{23: open15, 24: four} {
		p, q := start(t, template), Query{Depth: depth}
		plain, _ := newEngine(t, o).Search(t.Context(), p, q)
		whole := newShelf()
		if alone := whole.search(t, desk{life: immortal}, o, p, q); alone.Nodes != plain.Nodes {
			t.Errorf("depth %d: %d nodes with a journal, and %d without", depth, alone.Nodes, plain.Nodes)
		}
		if again := whole.search(t, desk{life: immortal}, o, p, q); again.Nodes > 1000 || again.PV.String() == "" {
			t.Errorf("depth %d: %d nodes to repeat a finished search", depth, again.Nodes)
		}
		part := newShelf()
		part.notes = whole.notes[:len(whole.notes)*8/10]
		rest := part.search(t, desk{life: immortal}, o, p, q)
		if rest.Nodes > plain.Nodes/2 || rest.Value != plain.Value {
			t.Errorf("depth %d: %d of %d nodes for the last fifth", depth, rest.Nodes, plain.Nodes)
		}
	}
}

// A folder is no knob: it must not make the search a different one.
func TestANewJournalChangesNoNode(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range rounds() {
		p, depth := midGame(t, r)
		o, q := drawOptions(r), Query{Depth: depth + 2, AllMoves: r.IntN(4) == 0}
		o.Threads, o.Simulation = 1, nil
		plain, _ := newEngine(t, o).Search(t.Context(), p, q)
		if noted := newShelf().search(t, desk{life: immortal}, o, p, q); noted.Nodes != plain.Nodes {
			t.Fatalf("%+v after %v with %+v: %d nodes with a journal, and %d without", p.Setup(), p.Line(), o, noted.Nodes, plain.Nodes)
		}
	}
}

// Each run is killed after a few notes, whatever it is doing then.
func TestShortRunsAddUp(t *testing.T) {
	o := Options{TableBytes: 1 << 20, Tuning: Tuning{SplitDepth: 6}}
	for depth, members := range map[int][]int{22: {1, 1}, 21: {1, 2}, 24: {3, 3}, 25: {1, 1, 1, 1, 1}} {
		p, q := start(t, bitboard.Template{Width: 14, Height: 14, Members: members, Random: true}), Query{Depth: depth}
		whole := newShelf()
		want := whole.search(t, desk{life: immortal}, o, p, q)
		s, runs, got := newShelf(), 0, Result{}
		for ; got.Depth < depth && runs < 40; runs++ {
			got = s.search(t, desk{life: len(whole.notes) / 10}, o, p, q)
		}
		if got.Depth != depth || got.Value != want.Value || runs < 4 {
			t.Errorf("%v: %d at depth %d after %d runs, want %d", members, got.Value, got.Depth, runs, want.Value)
		}
	}
}

func TestProgressHoldsTheValue(t *testing.T) {
	p, e := start(t, open15), newEngine(t, Options{TableBytes: 1 << 20, Tuning: Tuning{SplitDepth: 6}})
	values, seen := map[int]int{}, []Progress{}
	watch := desk{shelf: newShelf(), life: immortal}
	watcher := progressWatcher{&watch, make(chan struct{})}
	var all sync.WaitGroup
	all.Go(func() {
		for range watcher.looks {
			seen = append(seen, e.Progress())
		}
	})
	r, _ := e.Search(t.Context(), p, Query{Depth: 23, Journal: watcher, OnDepth: func(r Result) { values[r.Depth] = r.Value }})
	close(watcher.looks)
	all.Wait()
	for _, at := range seen {
		if value := values[at.Depth]; at.Low > value || at.High < value || at.Nodes > r.Nodes || at.AllNodes > r.Nodes {
			t.Fatalf("%+v, where the value is %d after %d nodes", at, value, r.Nodes)
		}
	}
	if !slices.ContainsFunc(seen, func(at Progress) bool { return at.Left > 0 && at.Low > 0 && at.Nodes > r.Nodes/8 }) {
		t.Errorf("none of %d looks has a bound and an estimate", len(seen))
	}
}

// A progressWatcher waits for a look at each note, so that a busy machine misses none.
type progressWatcher struct {
	Journal
	looks chan struct{}
}

func (w progressWatcher) Add([]byte) {
	w.looks <- struct{}{}
}

// FuzzNotes gives a search any bytes as a note. The answer may be wrong, but there must be one.
func FuzzNotes(f *testing.F) {
	p := start(f, bitboard.Template{Width: 6, Height: 6, Members: []int{1, 2}})
	o := Options{TableBytes: 1 << 12, Tuning: Tuning{TableDepth: 2, SplitDepth: 1}}
	real := newShelf()
	real.search(f, desk{life: immortal}, o, p, Query{Depth: 10})
	for _, note := range real.notes {
		f.Add(note)
	}
	f.Add([]byte{1, 7, 10, 9, 9, 100, 5, 0, 0, 4, 4, 1}) // format 1
	f.Fuzz(func(t *testing.T, bytes []byte) {
		s := newShelf()
		s.notes = [][]byte{bytes}
		if r := s.search(t, desk{life: immortal}, o, p, Query{Depth: 10}); r.Depth != 10 {
			t.Errorf("depth %d", r.Depth)
		}
	})
}
