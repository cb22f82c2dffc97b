package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/internal/draw"
	"github.com/tron/tron/internal/process"
	"github.com/tron/tron/search"
	"github.com/tron/tron/search/trace"
)

// traceFlags say where search trees go.
type traceFlags struct {
	dir   string
	name  string // that the files start with
	nodes int
	svg   bool
	cut   bool // a tree has reached the limit, and the user has been told
}

// By default a tree has at most so many nodes, and so many cells in all.
const (
	treeNodes = 2000
	treeCells = 100_000
)

func (f *traceFlags) add(cmd *cobra.Command, name string) {
	f.name = name
	cli.Flag(cmd, &f.dir, "trace", "DIR", "write each search tree to this folder, for Graphviz", cli.Text)
	cli.Flag(cmd, &f.nodes, "trace-nodes", "N", "cut a tree off at so many nodes (default 2000, and fewer on large grids)", cli.Number(1,
		100_000))
	cmd.Flags().BoolVar(&f.svg, "trace-svg", false, "also render each tree as SVG, with Graphviz's dot")
}

// check finds what would stop the trees from being written, before any search.
func (f *traceFlags) check(s bitboard.Setup) error {
	if f.dir == "" {
		if f.svg || f.nodes != 0 {
			return cli.Usagef("trace", "it is missing; --trace-svg and --trace-nodes go with it")
		}
		return nil
	}
	if s.Rules != bitboard.Classic {
		return cli.Usagef("trace", "trees are for the classic rules, not for %v", s.Rules)
	}
	if _, err := exec.LookPath("dot"); f.svg && err != nil {
		return cli.Usagef("trace-svg",
			"it needs Graphviz's dot; install it with apt install graphviz, brew install graphviz or winget install graphviz")
	}
	return cli.Usage("trace", os.MkdirAll(filepath.Dir(filepath.Join(f.dir, f.name)), 0o777))
}

// write writes the tree of the search that p's mover makes, if trees are wanted. It keeps to ctx's deadline.
func (f *traceFlags) write(ctx context.Context, cmd *cobra.Command, p *bitboard.Position, q search.Query) error {
	if f.dir == "" || p.Over() {
		return nil
	}
	limit := cmp.Or(f.nodes, min(treeNodes, treeCells/(p.Setup().Width*p.Setup().Height)))
	searching, cancel := halfOfTimeLeft(ctx)
	defer cancel()
	root := trace.Tree(searching, p, q, limit)
	late := searching.Err() != nil
	path := filepath.Join(f.dir, fmt.Sprintf("%s-%d-%d_paranoid", f.name, wraps(p), p.Mover()))
	if err := cli.CheckOutput("trace-svg", path+".svg"); f.svg && err != nil {
		return err
	}
	file, err := cli.Create("trace", path+".dot")
	if err != nil {
		return err
	}
	out := bufio.NewWriter(file)
	draw.Tree(ctx, out, p, root)
	switch {
	case late || ctx.Err() != nil:
		cli.Noticef(cmd, "%s.dot is cut off where the time ran out", path)
	case !root.Known() && !f.cut:
		f.cut = true
		cli.Noticef(cmd, "a tree is cut off at %d nodes; lower the depth, or raise --trace-nodes", limit)
	}
	if err := cmp.Or(out.Flush(), file.Close()); err != nil || !f.svg {
		return err
	}
	return render(ctx, cmd, path)
}

func halfOfTimeLeft(ctx context.Context) (context.Context, context.CancelFunc) {
	if deadline, limited := ctx.Deadline(); limited {
		return context.WithTimeout(ctx, time.Until(deadline)/2)
	}
	return context.WithCancel(ctx)
}

func render(ctx context.Context, cmd *cobra.Command, path string) error {
	path, err := filepath.Abs(path) // so that no name looks like a flag
	if err != nil {
		return err
	}
	dot, err := process.Start([]string{"dot", "-Tsvg", "-o", path + ".svg", path + ".dot"}, process.Options{MaxLine: 1 << 10})
	if err != nil {
		return err
	}
	_, err = dot.Ask(ctx, nil, 0) // It has nothing to say, so this waits for its end.
	exit := dot.Stop(time.Second)
	said := strings.TrimSpace(exit.Stderr)
	switch {
	case exit.Success() && said != "":
		cli.Noticef(cmd, "dot: %s", said)
	case exit.Success():
	case ctx.Err() != nil:
		_ = os.Remove(path + ".svg") // It is half written, that of an earlier tree, or not there.
		cli.Noticef(cmd, "the time ran out before dot had rendered %s.dot", path)
	case errors.Is(err, process.ErrFlooded):
		return fmt.Errorf("dot could not render %s.dot: it %w", path, err)
	default:
		return fmt.Errorf("dot could not render %s.dot: %v: %s", path, exit.ProcessState, said)
	}
	return nil
}

// wraps returns how often the turn has passed from the last player to the first.
func wraps(p *bitboard.Position) (n int) {
	for i, next := p.Turns()-1, p.Mover(); i >= 0; i-- {
		player, _ := p.Turn(i)
		if next <= player {
			n++
		}
		next = player
	}
	return n
}
