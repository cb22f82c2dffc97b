package analysis

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/tron/tron/tourney/folder"

	"github.com/tron/tron/bench/reference"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/search/solve"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/game"
	"github.com/tron/tron/tourney/match"
	"github.com/tron/tron/tourney/sweep"
)

// randomGame plays any moves to the end. One turn in so many is a forfeit; 0 for none.
func randomGame(t testing.TB, template bitboard.Template, seed uint64, forfeits int) *bitboard.Position {
	template.Random = true
	setup, err := template.Setup(seed)
	if err != nil {
		t.Fatal(err)
	}
	p, _ := bitboard.NewPosition(setup)
	random := rand.New(rand.NewPCG(seed, 1))
	for !p.Over() {
		moves := slices.Collect(p.Moves().All())
		if len(moves) == 0 || forfeits > 0 && random.IntN(forfeits) == 0 {
			moves = []bitboard.Move{bitboard.Out}
		}
		p.Make(moves[random.IntN(len(moves))])
	}
	return p
}

func mustAnalyze(t testing.TB, p *bitboard.Position, o Options) *Analysis {
	a, err := Analyze(t.Context(), &game.Stored{Position: p}, o)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestLossesAndProofsAreTheReferences(t *testing.T) {
	const depth = 5
	thrown := 0
	for seed := range uint64(60) {
		order := [][]int{{0, 1}, {0, 1, 1}, {0, 1, 2}, {0, 1, 0, 1}, {2, 0, 1, 0}}[seed%5]
		p := randomGame(t, bitboard.Template{Width: 4, Height: 4, Order: order}, seed, 0)
		s := p.Setup()
		var starts []reference.Cell
		for _, c := range s.Starts {
			starts = append(starts, reference.Cell(c))
		}
		g := reference.New(s.Width, s.Height, nil, s.Order, starts, s.First)
		for _, turn := range mustAnalyze(t, p, Options{Depth: depth}).Turns {
			want, played, side := g.Minimax(depth), turn.Played.String()[0], order[g.Mover()]
			loss := want.Value - want.MoveValues[played]
			if turn.Played == bitboard.Out {
				loss = 0
			}
			if turn.Mover != g.Mover() || turn.Best.String()[0] != want.Best || turn.Value != want.Value || turn.Loss != loss {
				t.Fatalf("seed %d: %+v, but the reference has %+v", seed, turn, want)
			}
			verdict := map[bool]solve.Verdict{true: solve.Wins, false: solve.Loses}
			if turn.Before != verdict[g.Wins(side)] || turn.After != verdict[g.After(played).Wins(side)] {
				t.Fatalf("seed %d: %+v has a wrong verdict", seed, turn)
			}
			if turn.ThrowsWin() {
				thrown++
				if !g.After(turn.Winning.String()[0]).Wins(side) {
					t.Fatalf("seed %d: the winning move of %+v does not win", seed, turn)
				}
			}
			g = g.After(played)
		}
	}
	if thrown < 20 {
		t.Errorf("only %d wins were thrown away", thrown)
	}
}

// After a forfeit the game is judged from a new setup, which must be worth the same as the real position.
func TestTurnsAfterAForfeit(t *testing.T) {
	engine, _ := search.New(search.Options{})
	renewed := 0
	for seed := range uint64(30) {
		end := randomGame(t, bitboard.Template{Width: 6, Height: 5, Order: []int{2, 0, 1, 0, 3}}, seed, 8)
		renewed += len(views(end)) - 1
		p, _ := bitboard.NewPosition(end.Setup())
		for _, turn := range mustAnalyze(t, end, Options{Depth: 6, SolveNodes: 100}).Turns {
			want, _ := engine.Search(t.Context(), p, search.Query{Depth: 6})
			forfeit := turn.Played == bitboard.Out && p.Moves() != 0
			if turn.Mover != p.Mover() || turn.Value != want.Value || turn.Best != want.Best || turn.Forfeit() != forfeit {
				t.Fatalf("seed %d: %+v, want %v %d", seed, turn, want.Best, want.Value)
			}
			p.Make(turn.Played)
		}
	}
	if renewed < 30 {
		t.Errorf("only %d forfeits", renewed)
	}
}

func TestSimultaneousMovesAreJudgedAlike(t *testing.T) {
	// The players mirror each other, so neither may seem to play better.
	setup := bitboard.Setup{Rules: bitboard.Challenge2010, Width: 7, Height: 6, Order: []int{0, 1}}
	setup.Starts = []bitboard.Cell{{X: 1, Y: 2}, {X: 5, Y: 3}}
	p, _ := bitboard.NewPosition(setup)
	line, _ := bitboard.ParseLine("LRDUDURLRL")
	if err := p.Play(line...); err != nil {
		t.Fatal(err)
	}
	turns := mustAnalyze(t, p, Options{Depth: 6}).Turns
	for round := range slices.Chunk(turns, 2) {
		if a, b := round[0], round[1]; a.Mover != 0 || b.Mover != 1 || a.Loss != b.Loss || a.Value != b.Value {
			t.Errorf("%+v differs from %+v", a, b)
		}
	}
	if turns[0].Loss == 0 {
		t.Error("a step to the edge loses nothing")
	}
}

func TestAFolderSumsUpItsGames(t *testing.T) {
	matchDir, sweepDir := t.TempDir(), t.TempDir()
	meeting := match.Study{Seed: 1, Games: 70, Bots: []string{"random", "wall-hugger"}, Maps: []bitboard.Map{{Width: 5, Height: 4}}}
	_, matchErr := meeting.Run(t.Context(), match.Options{Storage: tourney.Storage{Dir: matchDir}})
	five, two := sweep.Range{Low: 5, High: 5}, sweep.Range{Low: 2, High: 2}
	study := sweep.Study{Seed: 1, Games: 70, Size: five, SoloDepth: two, CoalitionSize: two}
	_, sweepErr := study.Run(t.Context(), sweep.Options{Storage: tourney.Storage{Dir: sweepDir}})
	if err := errors.Join(matchErr, sweepErr); err != nil {
		t.Fatal(err)
	}
	for _, dir := range []string{matchDir, sweepDir} {
		o := Options{Depth: 6, SolveNodes: 300, Only: sweep.Range{Low: 2, High: 69}, Listed: 3}
		losses := lossesByBot(t, dir, o)
		var texts []string
		for _, o.Engine.Threads = range []int{1, 3} {
			s, err := Folder(t.Context(), dir, o)
			if err != nil || s.Games != 68 || len(s.Bots) != 2 || s.Bots[0].MeanLoss > s.Bots[1].MeanLoss {
				t.Fatalf("%+v, error %v", s, err)
			}
			for _, b := range s.Bots {
				checkBot(t, b, losses[b.Name])
			}
			text, _ := json.Marshal(s)
			texts = append(texts, string(text))
		}
		if texts[0] != texts[1] {
			t.Errorf("the workers change the result:\n%s\n%s", texts[0], texts[1])
		}
	}
	var noThreads Options
	noThreads.Engine.Threads = -1
	for _, o := range []Options{noThreads, {Listed: -1}, {Depth: -1}} {
		if _, err := Folder(t.Context(), matchDir, o); !errors.Is(err, tourney.ErrRefused) {
			t.Errorf("%+v gives %v", o, err)
		}
	}
}

// lossesByBot analyses the games of a folder one by one.
func lossesByBot(t *testing.T, dir string, o Options) map[string][]int {
	losses := map[string][]int{}
	err := folder.Visit(t.Context(), dir, uint64(o.Only.Low), uint64(o.Only.High), func(g *game.Stored) error {
		a, err := Analyze(t.Context(), g, o)
		for _, turn := range a.Turns {
			if name := a.bot(turn.Mover); turn.Played != bitboard.Out {
				losses[name] = append(losses[name], turn.Loss)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return losses
}

func checkBot(t *testing.T, b botSummary, losses []int) {
	total := 0
	for _, loss := range losses {
		total += loss
	}
	if want := float64(total) / float64(len(losses)); b.MeanLoss != want || len(b.Worst) != 3 {
		t.Fatalf("%s has a mean loss of %v and %d worst moves, want %v and 3", b.Name, b.MeanLoss, len(b.Worst), want)
	}
	slices.Sort(losses)
	for i, m := range b.Worst {
		if want := losses[len(losses)-1-i]; m.Loss != want {
			t.Errorf("%s: worst move %d loses %d, want %d", b.Name, i, m.Loss, want)
		}
	}
}

func TestAnInterruptedSearchGivesNoLoss(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	o := Options{Progress: func(uint64, uint64) { cancel() }}
	a, err := Analyze(ctx, &game.Stored{Position: randomGame(t, bitboard.Template{Rules: bitboard.CodinGame}, 1, 0)}, o)
	if a != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("error %v", err)
	}
}

// BenchmarkAnalyze goes through games of a hundred moves or more at the default depth of 12, with proofs.
func BenchmarkAnalyze(b *testing.B) {
	for _, members := range [][]int{{1, 1}, {1, 2}, {2, 2}, {1, 1, 1, 1}} {
		b.Run(fmt.Sprint("members=", members), func(b *testing.B) {
			engine, _ := search.New(search.Options{})
			template := bitboard.Template{Width: 15, Height: 15, Members: members, Random: true}
			var games []*bitboard.Position
			for seed := uint64(0); len(games) < 10; seed++ {
				setup, _ := template.Setup(seed)
				p, _ := bitboard.NewPosition(setup)
				if err := (&game.Paranoid{Engine: engine}).Play(b.Context(), p, nil); err == nil && p.Turns() >= 100 {
					games = append(games, p)
				}
			}
			var slowest time.Duration
			for i := 0; b.Loop(); i++ {
				start := time.Now()
				mustAnalyze(b, games[i%len(games)], Options{Engine: search.Options{TableBytes: 64 << 20}})
				slowest = max(slowest, time.Since(start))
			}
			b.ReportMetric(slowest.Seconds(), "slowest-s")
		})
	}
}

func TestAllTablesKeepToTheirBound(t *testing.T) {
	for mib, workers := range map[int]int{2: 1, 16: 5, 64: 8, 0: 8} {
		all, err := newAnalyzers(Options{Engine: search.Options{Threads: 8, TableBytes: mib << 20}, AllTables: true})
		if err != nil || len(all) != workers {
			t.Fatalf("%d MiB: %d workers, want %d; error %v", mib, len(all), workers, err)
		}
		if a := all[0]; mib > 0 && workers*(a.Engine.TableBytes+min(a.solverBytes(), mib<<20)) > mib<<20 {
			t.Errorf("%d MiB: each search has %d bytes", mib, a.Engine.TableBytes)
		}
	}
}
