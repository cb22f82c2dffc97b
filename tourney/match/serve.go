package match

import (
	"context"
	"io"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney/bot"
	"github.com/tron/tron/tourney/game"
	"github.com/tron/tron/tourney/internal/program"
)

// NewBot is [bot.Parse] and [bot.New] in one.
func NewBot(text string, options search.Options, seed uint64) (game.Bot, error) {
	spec, err := bot.Parse(text)
	if err != nil {
		return nil, err
	}
	return bot.New(spec, options, seed)
}

// ErrProtocol is wrapped by the errors for input that no referee should send.
var ErrProtocol = program.ErrProtocol

// Serve plays a bot as a program: it reads a referee's turns under the protocol
// of the given rules, and writes the answers, until the input ends.
//
// Under the classic rules the bot is given a position that starts at its turn, with
// the living players as they stand and all trails as walls. Under the others it is
// given the game so far. If a referee goes on asking the last survivor, the bot is
// given a position with a made-up rival.
func Serve(ctx context.Context, rules bitboard.Rules, bot game.Bot, in io.Reader, out io.Writer) error {
	return program.Serve(ctx, rules, bot, in, out)
}
