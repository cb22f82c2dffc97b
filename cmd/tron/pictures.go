package main

import (
	"bytes"
	"cmp"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/internal/draw"
)

// pictureFlags say how to show a game, besides its result.
type pictureFlags struct {
	svg, html cli.OutputFile
	turn      *int
	watch     bool
	delay     *time.Duration
}

func (f *pictureFlags) add(cmd *cobra.Command) {
	f.svg.Add(cmd, "svg", "draw the board, with trails and territories")
	cli.Flag(cmd, &f.turn, "turn", "N", "the turn after which --svg draws it (default: the last)", cli.Optional(cli.Number(0, 1<<20)))
	f.html.Add(cmd, "html", "write a page that replays the game")
	cmd.Flags().BoolVar(&f.watch, "watch", false, "show each turn on stderr")
	cli.Flag(cmd, &f.delay, "delay", "DURATION", "between the turns of --watch (default 100ms on a terminal, else 0)",
		cli.Optional(parseDelay))
}

func parseDelay(text string) (time.Duration, error) {
	if d, err := time.ParseDuration(text); err == nil && d == 0 {
		return 0, nil
	}
	return cli.Duration(text)
}

// check finds what would stop the pictures from being made, before any game.
func (f *pictureFlags) check() error {
	switch {
	case f.turn != nil && f.svg.Path == "":
		return cli.Usagef("svg", "it is missing; --turn goes with it")
	case f.delay != nil && !f.watch:
		return cli.Usagef("watch", "it is missing; --delay goes with it")
	}
	return checkPictures(f.svg, f.html)
}

func checkPictures(svg, html cli.OutputFile) error {
	if svg.Is(html.Path) {
		return cli.Usagef("html", "%s is the file of --svg too; give each its own", html.Path)
	}
	return cmp.Or(svg.Check(), html.Check())
}

// watcher returns the function that shows a turn. On a terminal each board takes
// the place of the last, if it fits.
func (f *pictureFlags) watcher(cmd *cobra.Command) func(*bitboard.Position) error {
	out, shown := cmd.ErrOrStderr(), 0
	var delay time.Duration
	columns, rows := cli.TerminalSize(out)
	if f.delay != nil {
		delay = *f.delay
	} else if rows > 0 {
		delay = 100 * time.Millisecond
	}
	return func(p *bitboard.Position) error {
		if !f.watch {
			return nil
		}
		var picture bytes.Buffer
		if 0 < shown && shown < rows && max(2*p.Setup().Width+4, 56) <= columns { // the widest row, or line of the key
			fmt.Fprintf(&picture, "\x1b[%dF\x1b[J", shown)
		}
		fmt.Fprintf(&picture, "turn %d\n", p.Turns())
		draw.Terminal(&picture, p, cli.Colour(out))
		picture.WriteByte('\n')
		shown = bytes.Count(picture.Bytes(), []byte{'\n'})
		if _, err := picture.WriteTo(out); err != nil {
			return err
		}
		select {
		case <-cmd.Context().Done():
		case <-time.After(delay):
		}
		return cmd.Context().Err()
	}
}

// watchAgain shows a game that has been played already.
func (f *pictureFlags) watchAgain(cmd *cobra.Command, game *bitboard.Position) error {
	p, line := draw.Rewind(game)
	show := f.watcher(cmd)
	err := show(p)
	for i := 0; i < len(line) && err == nil; i++ {
		p.Make(line[i])
		err = show(p)
	}
	return err
}

func (f *pictureFlags) write(r draw.Replay) error {
	if err := f.html.Write(r.Page); err != nil {
		return err
	}
	p := r.Game.Clone()
	if f.turn != nil && *f.turn > p.Turns() {
		return cli.Usagef("turn", "%d is past the end of the game; give 0 to %d", *f.turn, p.Turns())
	}
	for f.turn != nil && p.Turns() > *f.turn {
		p.Unmake()
	}
	r.Game = p
	return f.svg.Write(r.SVG)
}
