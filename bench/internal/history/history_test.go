//go:build integration

package history

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/tron/tron/bench/internal/timing"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
)

func shell(t *testing.T, script string) string {
	out, err := exec.Command("sh", "-ec", script).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, out)
	}
	return string(out)
}

// commit commits a program that gives one answer to every search.
func commit(t *testing.T, subject, value, nodes string) {
	source := fmt.Sprintf("package main\nimport \"os\"\nfunc main() { os.Stdout.WriteString(`{\"best\":\"U\",\"value\":%s,\"nodes\":%s}`+\"\\n\") }\n", value, nodes)
	if err := os.WriteFile("cmd/tron/main.go", []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	shell(t, "git add -A; git -c user.name=a -c user.email=a@example.com commit -q --allow-empty -m "+subject)
}

func TestHistory(t *testing.T) {
	t.Chdir(t.TempDir())
	shell(t, "git init -q; mkdir -p cmd/tron; echo 'module example.com/tron' >go.mod")
	commit(t, "unfinished", "1", "`")
	commit(t, "first", "1", "1000")
	commit(t, "docs", "1", "1000")
	commit(t, "little", "1", "1030")
	commit(t, "broken", "1", "`")
	commit(t, "slow", "1", "1250")
	commit(t, "wrong", "2", "1250")
	commit(t, "fast", "1", "500")
	const look = "git status --porcelain; git worktree list; git reflog; cat cmd/tron/main.go; cksum .git/index"
	shell(t, "echo staged >new; git add new; echo edited >>cmd/tron/main.go")
	before := shell(t, look)

	var notices []string
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	r := &Repository{Notice: func(text string) {
		notices = append(notices, text)
		if strings.HasSuffix(text, " wrong") {
			interrupt()
		}
	}}
	if err := r.Open(ctx); err != nil {
		t.Fatal(err)
	}
	r.cache = t.TempDir()
	for _, bad := range []string{"HEAD", "..HEAD", "HEAD..HEAD~1", "HEAD~1...HEAD", "nothing..HEAD", "--all..HEAD", "^HEAD..HEAD"} {
		if _, err := r.Range(ctx, bad); err == nil {
			t.Errorf("%q is taken for a range", bad)
		}
	}
	commits, err := r.Range(ctx, "HEAD~7..")
	if err != nil {
		t.Fatal(err)
	}
	duel := trial.Case{Depth: 1, Setup: bitboard.Setup{Width: 5, Height: 5, Order: []int{0, 1}, Starts: []bitboard.Cell{{}, {X: 3}}}}
	h := History{Repository: r, Commits: commits, Comparison: timing.Comparison{Cases: []trial.Case{duel}, Work: true, Tolerance: 0.05}}
	if _, _, err := h.Run(ctx); !errors.Is(err, context.Canceled) {
		t.Fatalf("error %v", err)
	}

	notices, interrupt = nil, func() {}
	points, skipped, err := h.Run(t.Context())
	var got []string
	for _, p := range points {
		got = append(got, fmt.Sprint(p.Subject, " ", math.Round(1000/p.Ratio.Mean), p.Change))
	}
	for _, s := range skipped {
		got = append(got, fmt.Sprint(s.Subject, " ", s.Failed))
	}
	want := []string{"first 1000", "docs 1000", "little 1030", "slow 1250slower", "fast 500faster", "unfinished false", "broken false", "wrong true"}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("%q, error %v", got, err)
	}
	said := strings.Join(notices, "\n")
	if slow := commits[5].Short(); strings.Contains(said, "building "+slow) || strings.Contains(said, "comparing "+slow) {
		t.Errorf("it did not go on where it had stopped:\n%s", said)
	}
	if after := shell(t, look); after != before {
		t.Errorf("the checkout was\n%s\nand is\n%s", before, after)
	}
}
