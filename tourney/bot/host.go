package bot

import (
	"cmp"
	"context"
	"errors"
	"math"
	"runtime"
	"time"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/internal/process"
	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney/game"
	"github.com/tron/tron/tourney/internal/program"
)

// ErrChanged is wrapped by the refusal to count the games of two versions of a bot as one's.
var ErrChanged = errors.New("a bot has changed")

// Host gives seats to the bots of a study or a game, and sees to it that no program outlives it.
// Set its fields, and then open it.
type Host struct {
	Rules     bitboard.Rules
	MoveTime  time.Duration // for a program; 0 for 100 ms under CodinGame's rules, else 1 s
	StartTime time.Duration // added for its first move; 0 for 2 s

	// Engine.TableBytes is for the paranoid searches of all seats together. With
	// AllTables it also bounds the tables of the bots that have a hash option.
	Engine    search.Options
	AllTables bool

	specs       []Spec
	guard       *process.Guard // nil without programs
	searchBytes int            // for each seat's paranoid search
	mostBytes   int            // for any other table
}

// Open readies the host for some bots, or says which program cannot start. In either case the caller closes it.
func (h *Host) Open(specs ...Spec) (err error) {
	h.specs, h.mostBytes = specs, math.MaxInt
	for _, spec := range specs {
		if spec.Command != nil && err == nil {
			err = h.try(spec.Command)
		}
	}
	return err
}

// Clock returns the times of programs, with their defaults filled in.
func (h *Host) Clock() (move, start time.Duration) {
	move = time.Second
	if h.Rules == bitboard.CodinGame {
		move = 100 * time.Millisecond
	}
	return cmp.Or(h.MoveTime, move), cmp.Or(h.StartTime, 2*time.Second)
}

func (h *Host) try(command []string) (err error) {
	if runtime.GOOS == "windows" { // Without pipes that can be polled, and process groups, no referee is fair.
		return errors.New("outside bots need Linux, macOS or another Unix")
	}
	if h.guard == nil {
		h.guard, err = process.NewGuard()
		if err != nil {
			return err
		}
	}
	p, err := process.Start(command, process.Options{Guard: h.guard})
	if err == nil {
		p.Stop(0)
	}
	return err
}

// Close ends any process that a program has left.
func (h *Host) Close() {
	if h.guard != nil {
		h.guard.Close()
	}
}

func (h *Host) emptySeat() *Seat { return &Seat{host: h, engines: map[string]keptEngine{}} }

// NewSeat returns a seat in a study, after [Host.Divide]. It makes each of the
// host's bots once, so that any error comes before the first game.
func (h *Host) NewSeat() (*Seat, error) {
	seat := h.emptySeat()
	for _, spec := range h.specs {
		if _, err := seat.Bot(spec, 0); err != nil {
			return nil, err
		}
	}
	return seat, nil
}

// Play is [game.Play] for bots that may be programs, each of which plays for one player. It ends a
// program's process when its player is out, or the game is over. The result lacks its number and names.
func (h *Host) Play(ctx context.Context, p *bitboard.Position, bots []game.Bot, watch func(*bitboard.Position) error) (game.Stored, error) {
	// CodinGame's bots never stop by themselves. The others may want to.
	grace := 50 * time.Millisecond
	if p.Setup().Rules == bitboard.CodinGame {
		grace = 0
	}
	dismiss := func(player int) {
		if outside, ok := bots[player].(*program.Bot); ok {
			outside.Stop(grace)
		}
	}
	defer func() {
		for player := range bots {
			dismiss(player)
		}
	}()
	err := game.Play(ctx, p, bots, func(p *bitboard.Position) error {
		if player, m := p.Turn(p.Turns() - 1); m == bitboard.Out {
			dismiss(player)
		}
		if watch == nil {
			return nil
		}
		return watch(p)
	})
	g := game.Stored{Position: p}
	g.Judge()
	for player, b := range bots {
		if outside, ok := b.(*program.Bot); ok && outside.Fault != "" {
			seat := &g.Seats[player]
			seat.End, seat.Detail, seat.Stderr = outside.Fault, outside.Detail, outside.Stderr
		}
	}
	return g, err
}
