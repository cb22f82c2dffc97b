package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/spf13/cobra"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/tourney/game"
)

// This file translates the Java properties of tron-multiplayer into tron play.

const propertyPrefix = "-Dtron."

func isProperty(arg string) bool { return strings.HasPrefix(arg, "-D") }

// propertyFlags holds the properties that are flags of tron play by another name.
var propertyFlags = map[string]string{
	"coal":            "depths",
	"nbCoal":          "members",
	"gridSize":        "size",
	"player.order":    "order",
	"player.position": "first",
	"player.shift":    "shift",
	"player.location": "locations",
}

// properties holds the others.
type properties struct {
	random, result, printResult, trace bool
	name                               string
	given                              map[string]string // the value of each key so far
}

func (p *properties) switches() map[string]*bool {
	return map[string]*bool{"random": &p.random, "result": &p.result, "result.print": &p.printResult, "ptrace": &p.trace}
}

// propertiesCommand returns the command for a line with properties, and the
// line as flags. Ordinary flags of tron play may stand among the properties.
func propertiesCommand(args []string) (*cobra.Command, []string) {
	var (
		f       playFlags
		props   = properties{given: map[string]string{}}
		flags   = []string{} // not nil, which would make cobra read os.Args
		readErr error
	)
	for _, arg := range args {
		if !isProperty(arg) {
			flags = append(flags, arg)
		} else if more, err := props.read(flags, arg); err == nil {
			flags = more
		} else {
			readErr = cmp.Or(readErr, err)
		}
	}
	cmd := &cobra.Command{
		Use:   "tron -Dtron.coal=DEPTHS -Dtron.nbCoal=MEMBERS [-Dtron.KEY=VALUE ...]",
		Short: "Play a game with the properties and the output of tron-multiplayer",
		Args: func(cmd *cobra.Command, args []string) error {
			return blameProperty(cmp.Or(readErr, checkProperties(cmd, args)))
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			f.setup.template.Random = f.setup.template.Random || props.random
			f.setup.size.drawn = f.setup.size.width == 0
			return blameProperty(props.play(cmd, &f))
		},
	}
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return blameProperty(err) })
	f.add(cmd)
	return cmd, flags
}

func checkProperties(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return cli.Usagef("", `%q is not a property; give no command with -Dtron, and quote lists, as in -Dtron.coal="5 3"`, args[0])
	}
	for _, flag := range []string{"depths", "members"} {
		if !cli.Given(cmd, flag) {
			return cli.Usagef(flag, `it is required, as in -Dtron.coal="5 3" -Dtron.nbCoal="1 2"`)
		}
	}
	return nil
}

// read takes in one property, and appends its flag, if it has one, to flags.
func (p *properties) read(flags []string, arg string) ([]string, error) {
	name, value, hasValue := strings.Cut(arg, "=")
	key, word := strings.TrimPrefix(name, propertyPrefix), strings.ToLower(strings.TrimSpace(value))
	flag, on := propertyFlags[key], p.switches()[key]
	earlier, again := p.given[key]
	p.given[key] = value
	switch {
	case again && earlier != value:
		return nil, cli.Usagef("", "%s is given twice, as %q and as %q", name, earlier, value)
	case again, key == "gui", key == "gridSize" && word == "0":
	case key == "result.name":
		p.name = value
	case flag != "":
		return append(flags, "--"+flag+"="+value), nil
	case on == nil:
		keys := slices.AppendSeq(slices.AppendSeq([]string{"gui", "result.name"}, maps.Keys(propertyFlags)), maps.Keys(p.switches()))
		slices.Sort(keys)
		return nil, cli.Usagef("", "%s is not a known key; after %s comes one of %s", name, propertyPrefix, strings.Join(keys, ", "))
	case hasValue && (word == "true" || word == "false" || word == ""):
		*on = word == "true"
	default:
		return nil, cli.Usagef("", "%s: %q is not allowed; give =true or =false", name, value)
	}
	return flags, nil
}

// blameProperty renames the flag in an error to the property that the user gave.
func blameProperty(err error) error {
	if bad, ok := errors.AsType[*cli.UsageError](err); ok {
		for key, flag := range propertyFlags {
			if flag == bad.Flag {
				return cli.Usagef("", "%s%s: %w", propertyPrefix, key, bad.Err)
			}
		}
	}
	return err
}

func (p *properties) play(cmd *cobra.Command, f *playFlags) error {
	if p.name == "" {
		p.name = uuid.NewString()
	}
	f.trace.name = p.name
	if p.trace {
		f.trace.dir = cmp.Or(f.trace.dir, "paranoid_traceback")
	}
	start, out := time.Now(), cmd.OutOrStdout()
	m, err := f.prepare(cmd)
	if err != nil {
		return err
	}
	if err := classicOnly(cmd, m.position.Setup()); err != nil {
		return err
	}
	var log func(*bitboard.Position) error
	if !p.result && !p.printResult {
		log = func(position *bitboard.Position) error { return logTurn(out, position) }
	}
	if err := f.play(cmd, m, log); err != nil {
		return err
	}
	var r game.Record
	r.Set(m.position, m.depths)
	switch {
	case p.printResult:
		_, err = fmt.Fprintln(out, r.Row())
	case p.result:
		err = p.save(r.Row())
	default:
		_, err = fmt.Fprintf(out, "Coalition %d won.\nTime : %s\n", r.Winner, clock(time.Since(start)))
	}
	return err
}

func (p *properties) save(row string) error {
	path := filepath.Join("result", p.name+".csv")
	err := cmp.Or(cli.CheckOutput("", path), os.MkdirAll(filepath.Dir(path), 0o777))
	if err == nil {
		err = os.WriteFile(path, []byte(row+"\n\n"), 0o666)
	}
	if err != nil {
		return fmt.Errorf("cannot save the result %s: %w", row, err)
	}
	return nil
}

var moveWords = [...]string{bitboard.Up: "UP", bitboard.Right: "RIGHT", bitboard.Down: "DOWN", bitboard.Left: "LEFT", bitboard.Out: "OUT"}

// logTurn writes the last turn, with its cells as [y;x].
func logTurn(w io.Writer, p *bitboard.Position) error {
	player, m := p.Turn(p.Turns() - 1)
	to := p.Head(player)
	from := to.Step(m.Opposite())
	_, err := fmt.Fprintf(w, "Player %d move [%d;%d]\n to [%d;%d] (%s)\n", player, from.Y, from.X, to.Y, to.X, moveWords[m])
	return err
}

// clock returns a time as hours:minutes:seconds:milliseconds.
func clock(d time.Duration) string {
	ms := d.Milliseconds()
	return fmt.Sprintf("%02d:%02d:%02d:%03d", ms/3_600_000, ms/60_000%60, ms/1000%60, ms%1000)
}
