// Package analysis finds the mistakes in games that have been played.
//
// Each position is searched exactly, and a move's loss is how much less it is worth than the
// best one. Near the end of a game the solver also proves which move threw away a win.
package analysis

import (
	"cmp"
	"context"
	"fmt"

	"github.com/tron/tron/tourney/game"
	"github.com/tron/tron/tourney/sweep"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/internal/draw"
	"github.com/tron/tron/search"
	"github.com/tron/tron/search/solve"
)

const (
	defaultDepth      = 12
	defaultSolveNodes = 100_000
)

// Options say how closely to look.
type Options struct {
	Depth      int    // in single moves; 0 for 12
	SolveNodes uint64 // for all the proofs of one game; 0 for 100,000

	Valuation search.Valuation // that judges the moves, whichever they were played by

	// Engine changes no result. In a folder its Threads count workers, who share its table; 0 is one for each core.
	// The solver has a table of its own, whose size goes by SolveNodes. With AllTables, Engine.TableBytes bounds
	// both, unless it is 0: fewer workers run, and if there is no room even for one, less may be proved.
	Engine    search.Options
	AllTables bool

	Only   sweep.Range // the numbers of a folder's games; zero for all
	Listed int         // the mistakes to list for each bot of a folder; 0 for 10
	Seed   *uint64     // that a single game's start was drawn with, if it is to be shown

	// Progress, if not nil, is told of the turns done, or in a folder, of the games.
	Progress func(done, total uint64)
}

// solverBytes returns the size of a solver's table. It decides what can be proved within the nodes, so it goes by them alone.
func (o Options) solverBytes() int {
	const bytesPerNode, least, most = 32, 1 << 15, 1 << 25
	return bytesPerNode * int(min(max(cmp.Or(o.SolveNodes, defaultSolveNodes), least), most))
}

func (o Options) bounded() bool { return o.AllTables && o.Engine.TableBytes > 0 }

// A turnReport is what was found out about one turn. Values and verdicts are for the mover's coalition.
type turnReport struct {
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
	proof   proofFlags
}

// proofFlags are the mover's coalition and the position, as tron solve takes them.
type proofFlags struct {
	coalition int
	position  string
}

// Proof returns the call of tron solve that shows the win, if the turn throws one away.
func (t turnReport) Proof() string {
	if !t.ThrowsWin() {
		return ""
	}
	return fmt.Sprintf("tron solve --for %d %s", t.proof.coalition, t.proof.position)
}

// Forfeit reports whether the mover went out though it had a move, as a bot does by a fault.
// The search gives that no value, so it has no loss.
func (t turnReport) Forfeit() bool { return t.Played == bitboard.Out && t.Best != bitboard.Out }

// decides reports whether the move played turns the search's win into something less, or leads to a loss that it could avoid.
// Such a loss is no number of cells.
func (t turnReport) decides() bool {
	return cmp.Compare(draw.EndsIn(t.Value), 0) != cmp.Compare(draw.EndsIn(t.Value-t.Loss), 0)
}

// ThrowsWin reports whether the turn is proved to have made a won game a lost one.
func (t turnReport) ThrowsWin() bool { return t.Before == solve.Wins && t.After == solve.Loses }

// Analysis is what was found out about one game.
type Analysis struct {
	Number    uint64             // in its folder; 0 if it has none
	Position  *bitboard.Position // after its last move
	Depth     int
	Valuation search.Valuation
	Turns     []turnReport

	bots   []string // the name of each player's bot; may be nil
	seed   *uint64
	judged uint64 // the turns so far
}

// Analyze goes through one game, which needs no more than its position, and need not be over.
func Analyze(ctx context.Context, g *game.Stored, o Options) (*Analysis, error) {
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
	solverBytes := o.solverBytes()
	if o.bounded() {
		solverBytes = min(solverBytes, o.Engine.TableBytes)
		o.Engine.TableBytes -= solverBytes
	}
	engine, err := search.New(o.Engine)
	if err != nil {
		return nil, err
	}
	solver, err := solve.New(solve.Options{TableBytes: solverBytes})
	return &analyzer{Options: o, engine: engine, solver: solver}, err
}

func (a *analyzer) analyze(ctx context.Context, g *game.Stored) (*Analysis, error) {
	if g.Depths != nil && g.Moves == "" { // A sweep without bots stores no moves.
		searches := game.Paranoid{Engine: a.engine, Depths: g.Depths, Valuation: g.Valuation}
		if err := searches.Play(ctx, g.Position, nil); err != nil {
			return nil, err
		}
	}
	turns := g.Position.Turns()
	if g.Position.Setup().Rules == bitboard.Challenge2010 && turns%2 == 1 {
		return nil, fmt.Errorf("after %d moves a round of simultaneous moves is half played", turns)
	}
	found := &Analysis{Number: g.Number, Position: g.Position, Depth: a.Depth, Turns: make([]turnReport, turns), Valuation: a.Valuation}
	found.bots, found.seed = names(g), a.Seed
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

// names returns those of the players' bots. In a sweep they also tell the side.
func names(g *game.Stored) (names []string) {
	for player, seat := range g.Seats {
		if side := g.Position.Coalition(player); g.Depths != nil {
			if g.Depths[side] > 0 {
				seat.Bot = fmt.Sprint("at depth ", g.Depths[side])
			}
			seat.Bot = [...]string{"solo ", "coalition "}[side] + seat.Bot
		}
		names = append(names, seat.Bot)
	}
	return names
}

// searchView fills in the turns that are judged in a view.
func (a *analyzer) searchView(ctx context.Context, v view, found *Analysis) error {
	p, err := bitboard.NewPosition(v.setup)
	if err != nil {
		return err
	}
	flags := v.flags()
	command := fmt.Sprintf("tron search --all-moves --depth %d ", a.Depth)
	if a.Valuation != search.Territory {
		command += fmt.Sprintf("--value %v ", a.Valuation)
	}
	command += flags
	for i, played := range v.moves {
		if turn := v.turns[i]; turn != unjudged {
			r, err := a.engine.Search(ctx, p, search.Query{Depth: a.Depth, Valuation: a.Valuation, AllMoves: true})
			if err != nil || ctx.Err() != nil {
				return cmp.Or(err, ctx.Err())
			}
			mover, _ := found.Position.Turn(turn)
			t := turnReport{Number: turn + 1, Mover: mover, Played: played, Best: r.Best, Value: r.Value}
			if played != bitboard.Out {
				t.Loss = r.Value - r.MoveValues[played]
			}
			t.Command = command[:len(command)-len(v.moves)+i]
			t.proof = proofFlags{p.Coalition(p.Mover()), flags[:len(flags)-len(v.moves)+i]}
			found.Turns[turn] = t
			if found.judged++; a.Progress != nil {
				a.Progress(found.judged, uint64(len(found.Turns)))
			}
		}
		p.Make(played)
	}
	return nil
}
