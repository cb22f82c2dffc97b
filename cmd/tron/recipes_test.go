//go:build integration

package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// TestRecipes runs the recipes for many machines as the manual prints them. It
// needs GNU parallel and a running Slurm: see .ci/slurm.
func TestRecipes(t *testing.T) {
	docs, _ := filepath.Abs("../../docs")
	page, _ := os.ReadFile(filepath.Join(docs, "sweeps.md"))
	_, section, _ := strings.Cut(string(page), "\n## Many machines")
	recipes := shellBlocks.FindAllStringSubmatch(section, -1)
	if len(recipes) != 3 {
		t.Fatalf("%d recipes, want 3", len(recipes))
	}
	t.Setenv("TASKS", "3") // The four shards then take two arrays.
	want := runRecipe(t, docs, "tron sweep --seed 1 --games 500 --out study")
	for _, recipe := range recipes {
		if !bytes.Equal(runRecipe(t, docs, recipe[1]), want) {
			t.Errorf("other games from\n%s", recipe[1])
		}
	}
}

// runRecipe returns the games that a script leaves, at once or through a queue.
func runRecipe(t *testing.T, docs, script string) []byte {
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir = filepath.Join(t.TempDir(), "with a blank")
	if err := os.CopyFS(filepath.Join(cmd.Dir, "docs"), os.DirFS(docs)); err != nil {
		t.Fatal(err)
	}
	out, err := cmd.CombinedOutput()
	for deadline := time.Now().Add(2 * time.Minute); err == nil && time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		if games, err := os.ReadFile(filepath.Join(cmd.Dir, "study", "games.csv")); err == nil {
			return games
		}
	}
	log, _ := os.ReadFile(filepath.Join(cmd.Dir, "study", "merge.log"))
	t.Fatalf("no games from\n%s\nerror %v\n%s%s", script, err, out, log)
	return nil
}

// TestBotTutorial runs the first section of the page on bots. It needs Python.
func TestBotTutorial(t *testing.T) {
	page, _ := os.ReadFile("../../docs/bots.md")
	section, _, _ := strings.Cut(string(page), "\n## tron match")
	cmd := exec.Command("sh", "-ec", "")
	for _, block := range shellBlocks.FindAllStringSubmatch(section, -1) {
		cmd.Args[2] += block[1]
	}
	cmd.Dir = t.TempDir()
	if err := os.CopyFS(filepath.Join(cmd.Dir, "docs"), os.DirFS("../../docs")); err != nil {
		t.Fatal(err)
	}
	out, err := cmd.CombinedOutput()
	loop := regexp.MustCompile(`(?s)how games ended.*The worst moves of mine.*The largest loss.*passed \(H1\).*` +
		`new games:\n  (tron match [^\n]*)`)
	found := loop.FindSubmatch(out)
	if err != nil || found == nil || regexp.MustCompile(`blocked|crashed|unreadable|flooded`).Match(out) {
		t.Fatalf("error %v\n%s", err, out)
	}
	test := exec.Command("sh", "-c", string(found[1])+" --games 4")
	test.Dir = cmd.Dir
	if out, err := test.CombinedOutput(); err != nil || !bytes.Contains(out, []byte("SPRT of the first bot")) {
		t.Errorf("the command that the tuning ends with: error %v\n%s", err, out)
	}
}

// TestBotTutorialForCodinGame plays bots as they are written for that site. It needs a C compiler and Node.
func TestBotTutorialForCodinGame(t *testing.T) {
	preload, _ := filepath.Abs("../../docs/recipes/codingame.js")
	t.Chdir(t.TempDir())
	_ = os.WriteFile("bot.c", []byte(`#include <stdio.h>
int main(void) { for (int n, v;;) { scanf("%d %d", &n, &v); for (n *= 4; n--;) scanf("%d", &v); printf("UP\n"); } }`), 0o666)
	_ = os.WriteFile("bot.js", []byte(`for (;;) { for (let n = parseInt(readline()); n--;) printErr(readline()); print("UP"); }`), 0o666)
	script := `cc -w -o bot bot.c && tron match --rules codingame --games 4 --seed 1 --bot exec:./bot --bot "exec:node --require '$0' bot.js"`
	out, err := exec.Command("sh", "-c", script, preload).CombinedOutput()
	if err != nil || !regexp.MustCompile(`how games ended +survived +blocked\n`).Match(out) {
		t.Errorf("error %v\n%s", err, out)
	}
}

// TestRecipesForOneSearch needs the same as [TestRecipes].
func TestRecipesForOneSearch(t *testing.T) {
	page, _ := os.ReadFile("../../docs/long-searches.md")
	_, section, _ := strings.Cut(string(page), "\n## Many machines")
	recipes := shellBlocks.FindAllStringSubmatch(section, -1)
	plain, _ := exec.Command("tron", "search", "--size=15", "--members=1 1", "--depth=29").Output()
	want := regexp.MustCompile(`best: .*\nvalue: .*\n`).Find(plain)
	if len(recipes) != 2 || want == nil {
		t.Fatalf("%d recipes, want 2; the answer is %s", len(recipes), plain)
	}
	for i, processes := range []int{2, 3} {
		cmd := exec.Command("sh", "-ec", recipes[i][1]+`find . -name '*.log' -exec cat {} +; test -f deep/manifest.json`)
		cmd.Dir = filepath.Join(t.TempDir(), "with a blank")
		if err := os.Mkdir(cmd.Dir, 0o777); err != nil {
			t.Fatal(err)
		}
		out, err := cmd.CombinedOutput()
		if err != nil || bytes.Count(out, want) != processes {
			t.Errorf("want %d times %q from\n%s\nerror %v\n%s", processes, want, recipes[i][1], err, out)
		}
	}
}
