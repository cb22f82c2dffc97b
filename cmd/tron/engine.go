package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/search"
)

// engineFlags say how to search. None of them changes a result.
type engineFlags struct{ search.Options }

var (
	depthNumber = cli.Number(1, search.MaxDepth)
	threadCount = cli.Number(1, search.MaxThreads)
)

func (f *engineFlags) add(cmd *cobra.Command) {
	f.Options = search.DefaultOptions()
	cli.Flag(cmd, &f.Threads, "threads", "N", "threads to use (default: all usable cores)", threadCount)
	cli.Flag(cmd, &f.TableBytes, "hash", "MIB", fmt.Sprintf("total size of the table, 0 for none (default %d)", f.TableBytes>>20), parseHash)
	cli.Flag(cmd, &f.Kernel, "kernel", "auto|avx512|avx2|go", "the flood fill (default auto)", parseKernel)
}

func parseHash(text string) (int, error) {
	mib, err := cli.Number(0, search.MaxTableBytes>>20)(text)
	return mib << 20, err
}

func parseKernel(text string) (bitboard.Kernel, error) {
	k, err := bitboard.ParseKernel(strings.TrimSpace(text))
	if err != nil {
		return 0, err
	}
	return k.Resolve()
}

func (f *engineFlags) engine() (*search.Engine, error) {
	e, err := search.New(f.Options)
	return e, cli.Usage("hash", err) // the other flags were checked as they were read
}
