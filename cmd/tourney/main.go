// Tourney plays a round robin of the red, green, blue game. Run it with --help
// for its flags.
package main

import (
	"cmp"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney/rgb"
)

func main() { os.Exit(cli.Run(command(), os.Args[1:])) }

type flags struct {
	tournament  rgb.Tournament
	seed        cli.Seed
	picks       []string
	games, list bool
	format      cli.Format
}

func command() *cobra.Command {
	var f flags
	cmd := &cobra.Command{
		Use:   "tourney",
		Short: "A round robin of the red, green, blue game",
		Long: `Play the red, green, blue game between every two programs, and rank them.
All games of a tournament have one number of rounds, drawn from --min to --max.`,
		Example: `  tourney
  tourney --min 100 --games --seed 1
  tourney --repeat 1000 --program "Tit for tat" --program Evil --program 19`,
		Version: cli.Version(),
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	t := &f.tournament
	cli.Flag(cmd, &t.MinRounds, "min", "N", "the fewest rounds (default 70, or --max)", cli.Number(1, rgb.MaxRounds))
	cli.Flag(cmd, &t.MaxRounds, "max", "N", "the most rounds (default 100, or --min)", cli.Number(1, rgb.MaxRounds))
	cmd.Flags().BoolVar(&f.games, "games", false, "also print each game")
	cli.Flag(cmd, &t.Repeat, "repeat", "N", "play N tournaments, and give means with 95% intervals", cli.Number(1, 1_000_000_000))
	cmd.Flags().StringArrayVar(&f.picks, "program", nil, "enter only this program, by `NAME` or number; repeat it for each")
	cmd.Flags().BoolVar(&f.list, "list", false, "list the programs, and play nothing")
	f.seed.Add(cmd)
	cli.Flag(cmd, &t.Workers, "threads", "N", "games played side by side (default: all usable cores)", cli.Number(1, search.MaxThreads))
	f.format.Add(cmd)
	return cmd
}

func (f *flags) run(cmd *cobra.Command) (err error) {
	if f.list {
		return f.format.Print(cmd, listReport())
	}
	t := f.tournament
	t.MinRounds, t.MaxRounds = cmp.Or(t.MinRounds, t.MaxRounds, 70), cmp.Or(t.MaxRounds, t.MinRounds, 100)
	if t.MinRounds > t.MaxRounds {
		return cli.Usagef("min", "%d is above --max %d; give the smaller number as --min", t.MinRounds, t.MaxRounds)
	}
	if t.Programs, err = pickPrograms(f.picks); err != nil {
		return err
	}
	progress := cli.NewProgress(cmd, "games")
	t.Seed, t.Repeat, t.Progress = f.seed.Use(cmd), max(t.Repeat, 1), progress.Update
	result, err := t.Run(cmd.Context())
	progress.Done()
	if err != nil {
		return err
	}
	return f.format.Print(cmd, view{t, result, f.games}.report())
}

// pickPrograms returns the picked programs in pairing order, or all if none is.
func pickPrograms(picks []string) ([]rgb.Program, error) {
	all := rgb.Programs()
	var picked []int
	for _, pick := range picks {
		if pick = strings.TrimSpace(pick); pick == "" {
			continue
		}
		i := slices.IndexFunc(all, func(p rgb.Program) bool { return strings.EqualFold(p.Name, pick) })
		if number, err := strconv.Atoi(pick); err == nil && number <= len(all) {
			i = number - 1
		}
		if i < 0 {
			return nil, cli.Usagef("program", "%q is not a program; give a name or a number from tourney --list", pick)
		}
		if slices.Contains(picked, i) {
			return nil, cli.Usagef("program", "%q is there twice; each program enters once", all[i].Name)
		}
		picked = append(picked, i)
	}
	switch len(picked) {
	case 0:
		return all, nil
	case 1:
		return nil, cli.Usagef("program", "%q has nobody to play; give at least two", all[picked[0]].Name)
	}
	slices.Sort(picked)
	var programs []rgb.Program
	for _, i := range picked {
		programs = append(programs, all[i])
	}
	return programs, nil
}
