package match

import (
	"context"
	"io"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney/game"
	"github.com/tron/tron/tourney/internal/program"
)

// Serve plays a bot as a program: it reads a referee's turns under the protocol
// of the given rules, and writes the answers, until the input ends.
//
// Under the classic rules the bot is given a position that starts at its turn, with
// the living players as they stand and all trails as walls. Under the others it is
// given the game so far. If a referee goes on asking the last survivor, the bot is
// given a position with a made-up rival. Input that no referee should send is refused
// with [tourney.ErrRefused].
func Serve(ctx context.Context, rules bitboard.Rules, bot game.Bot, in io.Reader, out io.Writer) error {
	return program.Serve(ctx, rules, bot, in, out)
}
