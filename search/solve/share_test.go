package solve

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/tron/tron/bitboard"
)

// A room passes each note at once to all who are in it, and keeps it for those who come later.
type room struct {
	mutex   sync.Mutex
	notes   [][]byte
	present map[*visitor]func([]byte)
}

type visitor struct{ *room }

func (v *visitor) Add(note []byte) {
	defer runtime.Gosched() // The proofs take turns, on any number of cores.
	v.mutex.Lock()
	defer v.mutex.Unlock()
	v.notes = append(v.notes, note)
	for other, hear := range v.present {
		if other != v {
			hear(note)
		}
	}
}

func (v *visitor) Follow(hear func([]byte)) (stop func()) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	for _, note := range v.notes {
		hear(note)
	}
	v.present[v] = hear
	return func() {
		v.mutex.Lock()
		defer v.mutex.Unlock()
		delete(v.present, v)
	}
}

func newRoom(notes [][]byte) *room {
	return &room{notes: slices.Clone(notes), present: map[*visitor]func([]byte){}}
}

func solveIn(t *testing.T, r *room, o Options, p *bitboard.Position, q Query) Result {
	s, _ := New(o)
	if r != nil {
		q.Journal = &visitor{r}
	}
	result, err := s.Solve(t.Context(), p, q)
	if err != nil {
		t.Error(err)
	}
	return result
}

func lowerGrain(t *testing.T) {
	usual := leastGrain
	leastGrain = 16
	t.Cleanup(func() { leastGrain = usual })
}

func TestProcessesAgree(t *testing.T) {
	lowerGrain(t)
	random, o := rand.New(rand.NewPCG(3, 3)), Options{TableBytes: 1 << 20}
	starts := 40
	if testing.Short() {
		starts = 8
	}
	for range starts {
		template := bitboard.Template{Width: 7, Height: 7, Members: []int{1, 1 + random.IntN(4)/3}, Random: true}
		setup, _ := template.Setup(random.Uint64())
		p, _ := bitboard.NewPosition(setup)
		want, r := solveIn(t, nil, o, p, Query{VerdictOnly: true}), newRoom(nil)
		solveIn(t, r, o, p, Query{Nodes: 1 + want.Nodes/4})
		var all sync.WaitGroup
		for i := range 3 {
			all.Go(func() {
				got := solveIn(t, r, Options{TableBytes: 1 << 20, Threads: 1 + i/2}, p, Query{})
				end := p.Clone()
				err := end.Play(got.Line...)
				if winner, over := end.Winner(); got.Verdict != want.Verdict || err != nil || !over || (winner == 0) != (got.Verdict == Wins) {
					t.Errorf("%+v: it %v by %v, and alone it %v", setup, got.Verdict, got.Line, want.Verdict)
				}
			})
		}
		all.Wait()
	}
}

func TestNotesSaveWork(t *testing.T) {
	lowerGrain(t)
	p, q, o, whole := corners(7), Query{VerdictOnly: true}, Options{TableBytes: 16 << 20}, newRoom(nil)
	first := solveIn(t, whole, o, p, q)
	rest := solveIn(t, newRoom(whole.notes[:len(whole.notes)*8/10]), o, p, q)
	again := solveIn(t, whole, o, p, q)
	if rest.Verdict != Wins || again.Verdict != Wins || rest.Nodes > first.Nodes/2 || again.Nodes > 1 {
		t.Errorf("the whole takes %d nodes, the last fifth %d, and a repeat %d", first.Nodes, rest.Nodes, again.Nodes)
	}
	o.NoSymmetry = true
	if check := solveIn(t, whole, o, p, q); check.Nodes < first.Nodes/2 {
		t.Errorf("a check without symmetry took only %d nodes", check.Nodes)
	}
	s, _ := New(Options{})
	if _, err := s.Solve(t.Context(), p, Query{Journal: &visitor{whole}}); err == nil {
		t.Error("a journal is taken without a table")
	}
}

// walledOff returns two players on either side of a wall, in rooms with pillars. Only their longest paths decide.
func walledOff(seed uint64) *bitboard.Position {
	random := rand.New(rand.NewPCG(seed, 0))
	s := bitboard.Setup{Width: 16, Height: 16, Order: []int{0, 1}, Starts: []bitboard.Cell{{X: 3, Y: 5}, {X: 12, Y: 5}}}
	for i := range s.Width * s.Height {
		c := bitboard.Cell{X: i % s.Width, Y: i / s.Width}
		if c.X == 7 || random.IntN(8) == 0 && !slices.Contains(s.Starts, c) {
			s.Walls = append(s.Walls, c)
		}
	}
	p, _ := bitboard.NewPosition(s)
	return p
}

func TestShortRunsAddUpOnLongestPaths(t *testing.T) {
	lowerGrain(t)
	o := Options{TableBytes: 4 << 20}
	for _, seed := range []uint64{11, 43} { // Most seeds are settled by a bound.
		p, r := walledOff(seed), newRoom(nil)
		want := solveIn(t, nil, o, p, Query{VerdictOnly: true})
		var got Result
		runs := 0
		for ; runs < 20 && got.Verdict == Unknown; runs++ {
			got = solveIn(t, r, o, p, Query{VerdictOnly: true, Nodes: want.Spent / 4})
		}
		if got.Verdict != want.Verdict || runs < 3 {
			t.Errorf("seed %d: %d quarters give %v, and one whole run %v", seed, runs, got.Verdict, want.Verdict)
		}
	}
}

func TestTheTableGrowsOnlyWhileThereIsTime(t *testing.T) {
	r := newRoom(nil)
	(&ledger{journal: &visitor{r}}).write(resultNote, 1, 2, 1<<40) // So much work calls for the whole table at once.
	s, _ := New(Options{TableBytes: 1 << 30})
	got, err := s.Solve(t.Context(), corners(9), Query{Time: time.Nanosecond, Journal: &visitor{r}})
	if err != nil || got.Verdict != Unknown || len(s.table) > 1<<15 {
		t.Errorf("%v with %d buckets; error %v", got.Verdict, len(s.table), err)
	}
}
