package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/bot"
	"github.com/tron/tron/tourney/game"
)

type playFlags struct {
	setup     setupFlags
	depths    []int
	valuation search.Valuation
	bots      []string // by coalition
	pictures  pictureFlags
	trace     traceFlags
	engine    engineFlags
}

func playCommand() *cobra.Command {
	var f playFlags
	var stored storedGame
	var format cli.Format
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Play one game, or replay one",
		Long: `Play a game in which every coalition searches to its own depth, or has its own bot.
With no flags, one player at depth 5 meets two at depth 3 on 7x7.`,
		Example: `  tron play
  tron play --size 30x20 --members "1 1 1 1" --depths "12 8 8 8" --random --watch
  tron play --size 15 --members "1 1" --bot strong --bot paranoid:depth=12 --svg game.svg
  tron play --from study --game 17 --html game.html`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			m, err := stored.load(cmd, &f)
			if err != nil {
				return err
			}
			if m != nil {
				err = f.pictures.watchAgain(cmd, m.position)
			} else {
				m, err = f.playNew(cmd)
			}
			if err != nil {
				return err
			}
			err = f.pictures.write(m.replay()) // a long game is still printed if this fails
			return cmp.Or(format.Print(cmd, m.report(f.setup.seed.Given, cli.Colour(cmd.OutOrStdout()))), err)
		},
	}
	f.add(cmd)
	cmd.Flags().StringArrayVar(&f.bots, "bot", nil, "a bot, by its `SPEC`, in place of --depths; repeat it for each coalition")
	cli.Complete(cmd, "bot", builtInBots+"|exec:")
	f.pictures.add(cmd)
	stored.add(cmd)
	format.Add(cmd)
	return cmd
}

// add adds the flags that may also stand among properties.
func (f *playFlags) add(cmd *cobra.Command) {
	f.setup.add(cmd)
	cli.Flag(cmd, &f.depths, "depths", "LIST", "search depth of each coalition (default 5, then 3 for the others)", cli.List(depthNumber))
	addValueFlag(cmd, &f.valuation)
	f.trace.add(cmd, "game")
	f.engine.add(cmd)
	f.engine.addTuning(cmd)
}

// A meeting is a game and its players.
type meeting struct {
	position *bitboard.Position
	bots     []game.Bot  // by player, unless the game was stored
	names    []string    // of those, if they were given
	seats    []game.Seat // of a stored game
	host     bot.Host

	// These are set if every coalition searches to a depth.
	depths    []int // by coalition
	valuation *search.Valuation
	engine    *search.Engine
	values    map[int]int // by turn, for a page
}

func (f *playFlags) playNew(cmd *cobra.Command) (*meeting, error) {
	m, err := f.prepare(cmd)
	if m != nil {
		defer m.host.Close()
	}
	if err != nil {
		return nil, err
	}
	err = f.play(cmd, m, nil)
	if err != nil {
		cli.Noticef(cmd, "stopped after %d turns; go on with --moves=%v", m.position.Turns(), m.position.Line())
	}
	return m, err
}

func (f *playFlags) prepare(cmd *cobra.Command) (*meeting, error) {
	p, err := f.setup.position(cmd)
	if err != nil {
		return nil, err
	}
	m := &meeting{position: p}
	f.bots = given(f.bots)
	if len(f.bots) > 0 {
		err = f.seatBots(cmd, m)
	} else {
		err = f.seatSearches(m)
	}
	err = cmp.Or(err, f.pictures.check())
	if err != nil {
		return m, err
	}
	return m, f.trace.check(p.Setup())
}

func (f *playFlags) seatSearches(m *meeting) (err error) {
	s := m.position.Setup()
	m.depths, m.valuation, m.values = f.depths, &f.valuation, map[int]int{}
	if m.depths == nil {
		for coalition := range s.Coalitions() {
			m.depths = append(m.depths, game.DefaultDepth(coalition))
		}
	}
	if len(m.depths) != s.Coalitions() {
		return cli.Usagef("depths", "%v holds %d depths, but there are %d coalitions, of %v players; give one depth for each",
			m.depths, len(m.depths), s.Coalitions(), s.Members())
	}
	m.engine, err = f.engine.engine()
	for range s.Order {
		m.bots = append(m.bots, &game.Paranoid{Engine: m.engine, Depths: m.depths, Valuation: f.valuation})
	}
	return err
}

func (f *playFlags) seatBots(cmd *cobra.Command, m *meeting) error {
	s := m.position.Setup()
	switch {
	case f.depths != nil:
		return cli.Usagef("depths", "it cannot go with --bot; write --bot paranoid:depth=N")
	case f.valuation != search.Territory:
		return cli.Usagef("value", "it cannot go with --bot; write --bot paranoid:value=%v", f.valuation)
	case f.trace.dir != "":
		return cli.Usagef("trace", "it cannot go with --bot; trees are of the searches of --depths")
	case len(f.bots) != s.Coalitions():
		return cli.Usagef("bot", "there are %d coalitions, not %d; repeat it for each", s.Coalitions(), len(f.bots))
	}
	var specs []bot.Spec
	for _, text := range f.bots {
		spec, err := bot.Parse(text)
		if err != nil {
			return cli.Usage("bot", err)
		}
		specs = append(specs, spec)
		for _, argument := range spec.Command { // A script may also be named within a shell's argument.
			cli.Protect(append(strings.Fields(argument), argument)...)
		}
	}
	m.host = bot.Host{Rules: s.Rules, Engine: f.engine.Options, AllTables: cli.Given(cmd, "hash")}
	err := m.host.Open(specs...)
	if err != nil {
		return cli.Usage("bot", err)
	}
	bots := make([]game.Bot, len(specs))
	for _, coalition := range s.Order {
		spec := specs[coalition]
		if bots[coalition] == nil || spec.Command != nil { // A program plays for one player.
			bots[coalition], err = m.host.OneGame(spec, len(specs), tourney.Seed(seedOf(cmd, &f.setup.seed, spec), uint64(coalition)))
		}
		if err != nil {
			return cli.Usage("bot", err)
		}
		m.bots, m.names = append(m.bots, bots[coalition]), append(m.names, f.bots[coalition])
	}
	return nil
}

// play plays a game to its end, showing it and writing any trees. Log, if not nil,
// sees each turn.
func (f *playFlags) play(cmd *cobra.Command, m *meeting, log func(*bitboard.Position) error) error {
	show := f.pictures.watcher(cmd)
	beforeTurn := func(p *bitboard.Position) error {
		if err := show(p); err != nil || m.depths == nil || p.Over() {
			return err
		}
		q := search.Query{Depth: m.depths[p.Coalition(p.Mover())], Valuation: f.valuation}
		if f.pictures.html.Path != "" && p.Setup().Rules != bitboard.Challenge2010 { // the bot skips the value
			r, err := m.engine.Search(cmd.Context(), p, q)
			m.values[p.Turns()] = r.Value
			if err != nil {
				return fmt.Errorf("turn %d: %w", p.Turns()+1, err)
			}
		}
		return f.trace.write(cmd.Context(), cmd, p, q)
	}
	if err := beforeTurn(m.position); err != nil {
		return err
	}
	g, err := m.host.Play(cmd.Context(), m.position, m.bots, func(p *bitboard.Position) error {
		if log != nil {
			if err := log(p); err != nil {
				return err
			}
		}
		return beforeTurn(p)
	})
	for player, seat := range g.Seats {
		if seat.Detail != "" {
			cli.Noticef(cmd, "player %d: %s. %s Its stderr ends with %q", player, seat.End, seat.Detail, seat.Stderr)
		}
	}
	return err
}
