package main

import (
	"bytes"
	"encoding/json"
	"io"
	"testing"

	"github.com/tron/tron/tourney/game"

	"github.com/kballard/go-shellquote"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney/analysis"
)

// runJSON runs a command line in this process, and decodes what it prints.
func runJSON(t *testing.T, line string, result any) {
	t.Helper()
	words, err := shellquote.Split(line + " --format json --threads 1")
	var out bytes.Buffer
	if err == nil {
		root := rootCommand()
		root.SetArgs(words[1:])
		root.SetOut(&out)
		root.SetErr(io.Discard)
		err = root.ExecuteContext(t.Context())
	}
	if err == nil {
		err = json.Unmarshal(out.Bytes(), result)
	}
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
}

type searchAnswer struct {
	Best   string
	Value  int
	Values map[string]int `json:"move_values"`
}

func (a searchAnswer) loss(played string) int {
	if played == "x" {
		return 0
	}
	return a.Value - a.Values[played]
}

func TestEveryLossIsThatOfSearch(t *testing.T) {
	eliminations := 0
	for _, setup := range []string{
		"--size 6 --members 1,1", "--size 6 --order 0,1,0,1 --first 3", "--size 6x5 --members 1,2,1 --walls 2,2",
		"--size 5 --rules codingame --members 1,1,1 --seed 4",
	} {
		var played struct{ Moves string }
		runJSON(t, "tron play "+setup, &played)
		var found struct {
			Turns []struct {
				Played, Best string
				Loss         int
			}
		}
		runJSON(t, "tron analyze --depth 9 --solve-nodes 100 "+setup+" --moves "+played.Moves, &found)
		if len(found.Turns) != len(played.Moves) {
			t.Fatalf("%s: %d turns for %s", setup, len(found.Turns), played.Moves)
		}
		for i, turn := range found.Turns {
			var want searchAnswer
			runJSON(t, "tron search --all-moves --depth 9 "+setup+" --moves="+played.Moves[:i], &want)
			if turn.Played != played.Moves[i:i+1] || turn.Best != want.Best || turn.Loss != want.loss(turn.Played) {
				t.Errorf("%s, turn %d: %+v, but the search gives %+v", setup, i+1, turn, want)
			}
			if turn.Played == "x" && i+1 < len(found.Turns) {
				eliminations++
			}
		}
	}
	if eliminations < 3 {
		t.Errorf("only %d games went on after an elimination", eliminations)
	}
}

func TestEveryCommandOfAnAnalysisGivesItsLoss(t *testing.T) {
	for _, c := range []struct {
		template bitboard.Template
		moves    string
	}{
		{bitboard.Template{Width: 6, Height: 5, Order: []int{0, 1, 2, 1}, Walls: []bitboard.Cell{{X: 2, Y: 2}}}, "xUDDUDLL"},
		{bitboard.Template{Rules: bitboard.Challenge2010, Width: 6, Height: 5}, "RLUDUDRD"},
	} {
		setup, _ := c.template.Setup(0)
		p, _ := bitboard.NewPosition(setup)
		line, _ := bitboard.ParseLine(c.moves)
		p.Make(line[0]) // It may be a forfeit.
		if err := p.Play(line[1:]...); err != nil {
			t.Fatal(err)
		}
		found, err := analysis.Analyze(t.Context(), &game.Stored{Position: p}, analysis.Options{Depth: 7, SolveNodes: 100})
		if err != nil {
			t.Fatal(err)
		}
		for _, turn := range found.Turns {
			var want searchAnswer
			runJSON(t, turn.Command, &want)
			if turn.Best.String() != want.Best || turn.Value != want.Value || turn.Loss != want.loss(turn.Played.String()) {
				t.Errorf("%+v, but its command gives %+v", turn, want)
			}
		}
	}
}

func TestEveryThrownWinHasItsProof(t *testing.T) {
	t.Chdir(t.TempDir())
	runJSON(t, "tron match --size 5 --seats 3 --bot random --bot random --bot random --games 30 --seed 1 --out m", new(any))
	var found struct {
		Bots []struct {
			Thrown []struct {
				Played string
				Proof  string `json:"proof_command"`
			}
		}
	}
	runJSON(t, "tron analyze --from m --worst 3", &found)
	for _, b := range found.Bots {
		if len(b.Thrown) != 3 {
			t.Errorf("%d thrown wins", len(b.Thrown))
		}
		for _, turn := range b.Thrown {
			var before, after struct{ Wins bool }
			runJSON(t, turn.Proof, &before)
			runJSON(t, turn.Proof+turn.Played, &after)
			if !before.Wins || after.Wins {
				t.Errorf("%s: it wins: %v, and after %s: %v", turn.Proof, before.Wins, turn.Played, after.Wins)
			}
		}
	}
}
