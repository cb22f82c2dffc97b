//go:build integration

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/kballard/go-shellquote"
)

// runWithEngine runs a command beside the manual's engine, in which some text is replaced.
func runWithEngine(t *testing.T, command, old, new string) (output string, status int) {
	t.Helper()
	source, err := os.ReadFile("../../docs/recipes/engine.py")
	if err != nil || old != "" && strings.Count(string(source), old) != 1 {
		t.Fatalf("the engine must hold %q once; error %v", old, err)
	}
	args, _ := shellquote.Split(command)
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(cmd.Dir, "engine.py"), []byte(strings.Replace(string(source), old, new, 1)), 0o666); err != nil {
		t.Fatal(err)
	}
	out, _ := cmd.CombinedOutput()
	return string(out), cmd.ProcessState.ExitCode()
}

// engineCommands returns the manual's two commands for its engine.
func engineCommands(t *testing.T) (perft, verify string) {
	commands := regexp.MustCompile(`(?m)^tron .*"python3 engine.py".*$`).FindAllString(manual(t)["../../docs/verifying.md"], -1)
	if len(commands) != 2 {
		t.Fatalf("the manual has the commands %q", commands)
	}
	return commands[0], commands[1]
}

func TestTheManualsEnginePasses(t *testing.T) {
	perft, verify := engineCommands(t)
	for command, want := range map[string]string{
		perft:  "The engine agrees on 1 of 1",
		verify: `(?s)with eliminations +[1-9].*with ties +[1-9].*with walls +0\n.*skipped +0\n.*No mismatch`,
		`tron verify --engine "python3 engine.py" --depth 1..3 --count 60 --seed 1`: `(?s)skipped +[1-9].*No mismatch`,
	} {
		if out, status := runWithEngine(t, command, "", ""); status != 0 || !regexp.MustCompile(want).MatchString(out) {
			t.Errorf("%s: status %d\n%s", command, status, out)
		}
	}
}

func TestFaultsInTheManualsEngineAreCaught(t *testing.T) {
	_, verify := engineCommands(t)
	small := regexp.MustCompile(`"size":"[4-6]x[4-6]","walls":"","order":"[01] [01]"`)
	for name, edit := range map[string][2]string{
		"cells tie to the mover":   {"in (0, 1):", "in (self.mover, 1 - self.mover):"},
		"moves tie to the last":    {"in self.moves().items():", "in reversed(self.moves().items()):"},
		"shut in is worth nothing": {`"x", self.territory(us)`, `"x", 0 if depth and self.mover != us else self.territory(us)`},
		"it cuts too soon":         {"if alpha >= beta:", "if alpha + 1 >= beta:"},
		"heads count as free":      {"= set(self.free), [0, 0]", "= self.free | set(self.heads), [0, 0]"},
	} {
		start := time.Now()
		out, status := runWithEngine(t, verify, edit[0], edit[1])
		t.Logf("%s: %v", name, time.Since(start))
		if status != 1 || !small.MatchString(out) {
			t.Errorf("%s: status %d\n%s", name, status, out)
		}
	}
}

func TestPerftDescendsToTheFaultyMove(t *testing.T) {
	const command = `tron perft --engine "python3 engine.py" --size 5 --locations "2,1 0,0" --depth 8`
	out, status := runWithEngine(t, command, "- set(self.heads)", "- set(self.heads) - {(2, 4)}")
	if status != 1 || !strings.Contains(out, `after UUUU, the engine counts 2 leaves at depth 1, and should count 3; player 0 has the moves "URL"`) {
		t.Errorf("status %d\n%s", status, out)
	}
}
