package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/search"
)

// engineFlags say how to search. None of them changes a paranoid search's result.
type engineFlags struct{ search.Options }

var (
	depthNumber = cli.Number(1, search.MaxDepth)
	threadCount = cli.Number(1, search.MaxThreads)
)

func (f *engineFlags) add(cmd *cobra.Command) {
	f.Options = search.DefaultOptions()
	f.addMachine(cmd)
	addSettingsFlag(cmd)
}

// addMachine adds the flags that say how much of the machine to use.
func (f *engineFlags) addMachine(cmd *cobra.Command) {
	usage := fmt.Sprintf("total size of the table: 0 for none, 25%% of the memory, or auto for half of it (default %d)", f.TableBytes>>20)
	cli.Flag(cmd, &f.Threads, "threads", "N", "threads to use (default: all usable cores)", threadCount)
	cli.Flag(cmd, &f.TableBytes, "hash", "MIB|auto", usage, parseHash)
	cli.Flag(cmd, &f.Kernel, "kernel", "auto|avx512|avx2|neon|go", "the flood fill (default auto)", parseKernel)
}

// restateDefault changes what the help of a shared flag says of its default.
func restateDefault(cmd *cobra.Command, name, text string) {
	flag := cmd.Flag(name)
	usage, _, _ := strings.Cut(flag.Usage, " (default")
	flag.Usage = fmt.Sprintf("%s (default: %s)", usage, text)
}

// bareCommand returns a command that is never run. Its flags change f, and have no defaults of their own.
func (f *engineFlags) bareCommand() *cobra.Command {
	cmd := new(cobra.Command)
	f.addMachine(cmd)
	f.addTuning(cmd)
	return cmd
}

// addTuning adds the knobs of the search.
func (f *engineFlags) addTuning(cmd *cobra.Command) {
	for _, t := range search.Techniques {
		usage := fmt.Sprintf("least depth left at which to %s (default %d)", t.Usage, t.Default)
		cli.Flag(cmd, t.Depth(&f.Tuning), t.Name+"-depth", "N|off", usage, func(text string) (int, error) {
			depth, err := parseThreshold(text)
			if depth == t.Default {
				depth = 0 // as if it were not given
			}
			return depth, err
		})
	}
}

// changedKnob returns the name of a knob's flag that is not at its default, or "".
func changedKnob(cmd *cobra.Command) string {
	for _, t := range search.Techniques {
		if cli.Changes(cmd, t.Name+"-depth") {
			return t.Name + "-depth"
		}
	}
	return ""
}

func parseThreshold(text string) (int, error) {
	if strings.EqualFold(strings.TrimSpace(text), "off") {
		return search.Off, nil
	}
	depth, err := depthNumber(text)
	if err != nil {
		return 0, fmt.Errorf("%w, or off", err)
	}
	return depth, nil
}

// parseHash reads MiB, or bytes if a B follows, for tables of a few entries, or a share of the memory.
func parseHash(text string) (int, error) {
	if strings.EqualFold(strings.TrimSpace(text), "auto") {
		text = "50%"
	}
	if number, isShare := strings.CutSuffix(strings.TrimSpace(text), "%"); isShare {
		percent, err := cli.Number[uint64](1, 90)(number)
		if err != nil {
			return 0, fmt.Errorf("%q is not allowed; give a share from 1%% to 90%%", text)
		}
		memory, err := cli.Memory()
		return int(min(max(memory/100*percent>>20, 1), search.MaxTableBytes>>20)) << 20, err
	}
	if bytes, err := cli.Number(0, search.MaxTableBytes)(strings.TrimSuffix(text, "B")); err == nil && strings.HasSuffix(text, "B") {
		return bytes, nil
	}
	mib, err := cli.Number(0, search.MaxTableBytes>>20)(text)
	return mib << 20, err
}

func parseKernel(text string) (bitboard.Kernel, error) {
	k, err := bitboard.ParseKernel(strings.TrimSpace(text))
	if err != nil {
		return 0, err
	}
	_, err = k.Resolve()
	return k, err
}

func (f *engineFlags) engine() (*search.Engine, error) {
	e, err := search.New(f.Options)
	return e, cli.Usage("hash", err) // the other flags were checked as they were read
}
