// Package analysis finds the mistakes in games that have been played.
//
// Each position is searched exactly, and a move's loss is how much less it is worth than the
// best one. Near the end of a game the solver also proves which move threw away a win.
package analysis

import (
	"cmp"
	"context"
	"fmt"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/search/solve"
)

const (
	defaultDepth      = 12
	defaultSolveNodes = 100_000
)

// Options say how closely to look.
type Options struct {
	Depth      int            // in single moves; 0 for 12
	SolveNodes uint64         // for all the proofs of one game; 0 for 100,000
	Engine     search.Options // These change no result.

	// Progress, if not nil, is told of the turns done, or in a folder, of the games.
	Progress func(done, total uint64)
}

// Game is a game to analyse. It need not be over.
type Game struct {
	Number   uint64             // in its folder; 0 if it has none
	Position *bitboard.Position // after its last move
	Bots     []string           // the name of each player's bot; may be nil
	Seed     *uint64            // that its start was drawn with, if it is to be shown
}

// Turn is what was found out about one turn. Values and verdicts are for the mover's coalition.
type Turn struct {
	Number int // from 1
	Mover  int
	Played bitboard.Move
	Best   bitboard.Move // Out if the mover was shut in
	Value  int           // of the best move
	Loss   int           // Value less the value of the move played; 0 if that is Out

	// Before and After say whether the coalition could force a win, where the solver finished.
	Before, After solve.Verdict
	Winning       bitboard.Move // a move that would have kept the win, if it was thrown away

	// Command is the call of tron search that gives these values.
	Command string
}

// Forfeit reports whether the mover went out though it had a move, as a bot does by a fault.
// The search gives that no value, so it has no loss.
func (t Turn) Forfeit() bool { return t.Played == bitboard.Out && t.Best != bitboard.Out }

// ThrowsWin reports whether the turn is proved to have made a won game a lost one.
func (t Turn) ThrowsWin() bool { return t.Before == solve.Wins && t.After == solve.Loses }

// Analysis is what was found out about one game.
type Analysis struct {
	Game
	Depth int
	Turns []Turn
}

// Analyze goes through one game.
func Analyze(ctx context.Context, g Game, o Options) (*Analysis, error) {
	a, err := newAnalyzer(o)
	if err != nil {
		return nil, err
	}
	return a.analyze(ctx, g)
}

// An analyzer goes through one game at a time.
type analyzer struct {
	Options
	engine    *search.Engine
	solver    *solve.Solver
	nodesLeft uint64 // for the proofs of the current game
}

func newAnalyzer(o Options) (*analyzer, error) {
	o.Depth = cmp.Or(o.Depth, defaultDepth)
	o.SolveNodes = cmp.Or(o.SolveNodes, defaultSolveNodes)
	if o.Depth < 1 || o.Depth > search.MaxDepth {
		return nil, fmt.Errorf("depth %d: allowed are 1 to %d", o.Depth, search.MaxDepth)
	}
	engine, err := search.New(o.Engine)
	if err != nil {
		return nil, err
	}
	// The table decides what can be proved within the nodes, so its size goes by them alone.
	const bytesPerNode, least, most = 32, 1 << 15, 1 << 25
	solver, err := solve.New(solve.Options{TableBytes: bytesPerNode * int(min(max(o.SolveNodes, least), most))})
	return &analyzer{Options: o, engine: engine, solver: solver}, err
}

func (a *analyzer) analyze(ctx context.Context, g Game) (*Analysis, error) {
	turns := g.Position.Turns()
	if g.Position.Setup().Rules == bitboard.Challenge2010 && turns%2 == 1 {
		return nil, fmt.Errorf("after %d moves a round of simultaneous moves is half played", turns)
	}
	found := &Analysis{Game: g, Depth: a.Depth, Turns: make([]Turn, turns)}
	for _, v := range views(g.Position) {
		if err := a.searchView(ctx, v, found); err != nil {
			return nil, err
		}
	}
	if g.Position.Setup().Rules != bitboard.Classic {
		return found, nil
	}
	return found, a.prove(ctx, found)
}

// searchView fills in the turns that are judged in a view.
func (a *analyzer) searchView(ctx context.Context, v view, found *Analysis) error {
	p, err := bitboard.NewPosition(v.setup)
	if err != nil {
		return err
	}
	command := v.command(a.Depth)
	for i, played := range v.moves {
		if turn := v.turns[i]; turn != unjudged {
			r, err := a.engine.Search(ctx, p, search.Query{Depth: a.Depth, AllMoves: true})
			if err != nil || ctx.Err() != nil {
				return cmp.Or(err, ctx.Err())
			}
			mover, _ := found.Position.Turn(turn)
			t := Turn{Number: turn + 1, Mover: mover, Played: played, Best: r.Best, Value: r.Value}
			if played != bitboard.Out {
				t.Loss = r.Value - r.MoveValues[played]
			}
			t.Command = command[:len(command)-len(v.moves)+i]
			found.Turns[turn] = t
			a.showProgress(found)
		}
		p.Make(played)
	}
	return nil
}

func (a *analyzer) showProgress(found *Analysis) {
	if a.Progress == nil {
		return
	}
	var done uint64
	for _, t := range found.Turns {
		done += uint64(min(t.Number, 1))
	}
	a.Progress(done, uint64(len(found.Turns)))
}
