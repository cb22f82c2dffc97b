package bot

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/internal/process"
	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney/game"
	"github.com/tron/tron/tourney/internal/program"
)

// ErrChanged is wrapped by the refusal to go on with a stored study after a file of one
// of its programs has changed.
var ErrChanged = errors.New("a bot has changed")

// Clock is the time that outside programs get.
type Clock struct {
	Move  time.Duration // 0 for 100 ms under CodinGame's rules, else 1 s
	Start time.Duration // added for the first move; 0 for 2 s
}

// Host gives seats to the bots of a study, and sees to it that no program outlives it.
type Host struct {
	specs []Spec
	clock Clock
	guard *process.Guard // nil without programs
}

// NewHost returns a host for some bots, or says which program cannot start. The
// caller closes it.
func NewHost(ctx context.Context, rules bitboard.Rules, clock Clock, specs ...Spec) (*Host, error) {
	usual := time.Second
	if rules == bitboard.CodinGame {
		usual = 100 * time.Millisecond
	}
	h := &Host{specs: specs, clock: Clock{cmp.Or(clock.Move, usual), cmp.Or(clock.Start, 2*time.Second)}}
	for _, spec := range specs {
		if spec.Command == nil {
			continue
		}
		if err := h.try(ctx, spec.Command); err != nil {
			h.Close()
			return nil, err
		}
	}
	return h, nil
}

func (h *Host) try(ctx context.Context, command []string) (err error) {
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

// NewSeat returns a seat whose searches have the given options. It makes each of the
// host's bots once, so that any error comes before the first game.
func (h *Host) NewSeat(options search.Options) (*Seat, error) {
	seat := &Seat{host: h, options: options, engines: map[engineKey]any{}}
	for _, spec := range h.specs {
		if _, err := seat.Bot(spec, 0); err != nil {
			return nil, err
		}
	}
	return seat, nil
}

// Play is [game.Play] for bots that may be programs, each of which plays for one player.
// It ends a program's process when its player is out, or the game is over.
func Play(ctx context.Context, p *bitboard.Position, bots []game.Bot, watch func(*bitboard.Position) error) error {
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
	return game.Play(ctx, p, bots, func(p *bitboard.Position) error {
		if player, m := p.Turn(p.Turns() - 1); m == bitboard.Out {
			dismiss(player)
		}
		if watch == nil {
			return nil
		}
		return watch(p)
	})
}

// Fault is why a program has lost its game.
type Fault struct {
	End    string `json:"end"`              // blocked, crashed, late, unreadable or flooded
	Detail string `json:"detail"`           // a sentence
	Stderr string `json:"stderr,omitempty"` // the end of it
}

// FaultOf returns the fault of a bot after [Play], if it is a program and had one.
func FaultOf(b game.Bot) (Fault, bool) {
	outside, ok := b.(*program.Bot)
	if !ok || outside.Fault == "" {
		return Fault{}, false
	}
	return Fault{outside.Fault, outside.Detail, outside.Stderr}, true
}
