//go:build unix

package main

import (
	"encoding/json"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

// longAnswer is what the JSON of a search and of a proof have that must be exact, and their nodes.
type longAnswer struct {
	Best         string
	Value, Depth int
	Wins         bool
	Nodes        uint64
}

func longRun(command, dir, before string) *exec.Cmd {
	return exec.Command("sh", "-c", before+" exec tron "+command+` --format json --out "$0"`, dir)
}

func answerIn(t *testing.T, command, dir string) (a longAnswer, nodes uint64) {
	t.Helper()
	out, err := longRun(command, dir, "").Output()
	if err != nil || json.Unmarshal(out, &a) != nil {
		t.Fatalf("%v: %s", err, out)
	}
	if strings.HasPrefix(command, "solve") { // Any winning move will do.
		a.Best = ""
	}
	nodes, a.Nodes = a.Nodes, 0
	return a, nodes
}

func TestAFinishedProofKeepsItsLine(t *testing.T) {
	const command = `solve --size 8 --locations "2,2 5,6" --threads 1`
	dir := t.TempDir()
	_, all := answerIn(t, command, dir)
	if _, again := answerIn(t, command, dir); again > 1 {
		t.Errorf("a proof of %d nodes took %d to repeat", all, again)
	}
}

func TestLongRunsResumeAfterAnything(t *testing.T) {
	for _, command := range []string{`search --size 20 --locations "5,5 9,11 15,4 17,17" --depth 28`, `solve --size 8 --locations "2,2 5,6"`} {
		t.Run(command[:6], func(t *testing.T) {
			t.Parallel()
			want, all := answerIn(t, command+" --threads 1", "")
			killed, full, r := t.TempDir(), t.TempDir(), rand.New(rand.NewPCG(1, 1))
			for i := range 12 { // from before the manifest is written to well into the work
				cmd := longRun(command, killed, "")
				if err := cmd.Start(); err != nil {
					t.Fatal(err)
				}
				time.Sleep(time.Duration(r.IntN(1+5*i)) * time.Millisecond)
				_ = cmd.Process.Signal([]syscall.Signal{syscall.SIGKILL, syscall.SIGKILL, syscall.SIGTERM}[i%3])
				_ = cmd.Wait()
			}

			// A limit on the size of files fails a write half way, as a full disk does.
			cmd := longRun(command, full, "trap '' XFSZ; ulimit -f 4;")
			if out, _ := cmd.CombinedOutput(); !cmd.ProcessState.Success() || !regexp.MustCompile(`(?s)the work goes on.*"nodes"`).Match(out) {
				t.Errorf("%v: %s", cmd.ProcessState, out)
			}
			for _, dir := range []string{killed, full} {
				got, _ := answerIn(t, command, dir)
				again, nodes := answerIn(t, command+" --threads 1", dir)
				if got != want || again != want || nodes > all/4 {
					t.Errorf("%+v, and then %+v in %d nodes; want %+v", got, again, nodes, want)
				}
			}
		})
	}
}
