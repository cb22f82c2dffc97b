package verify

import (
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/tron/tron/bench/internal/outside"
	"github.com/tron/tron/bench/internal/sample"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney/positions"
)

func shell(t *testing.T, script string) func() (trial.Searcher, error) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no shell")
	}
	limit := time.Minute
	if strings.Contains(script, "sleep") {
		limit = 2 * time.Second
	}
	return func() (trial.Searcher, error) {
		return &outside.Program{Command: []string{"sh", "-c", script}, Limit: limit}, nil
	}
}

func TestProgramsThatMisbehave(t *testing.T) {
	t.Parallel()
	for script, want := range map[string]string{
		`echo broken >&2; exit 3`:                    `(exit status 3); its stderr ends with "broken"`,
		`sleep 60; true`:                             "gave no whole line within 2s",
		`echo hello`:                                 `printed "hello", which is no answer`,
		`echo '{"best":"U"}'`:                        `it needs "best"`,
		`echo '{"best":"U","value":"7"}'`:            `"value" cannot be a string`,
		`echo '{"best":"U","value":7,"pv":"north"}'`: `"pv" must be letters`,
		`echo '{"error":"too wide"}'`:                `refused a legal position: "too wide"`,
		`yes | tr -d '\n'`:                           "a line of over 4194304 bytes",
	} {
		v := Verification{Count: 1, MaxDepth: 1, NewSearcher: shell(t, script)}
		if strings.Contains(script, "sleep") {
			v.Time = 1500 * time.Millisecond // it ends first, which must not turn a hang into a pass
		}
		_, err := v.Run(t.Context())
		message := fmt.Sprint(err)
		if !strings.Contains(message, want) || !strings.Contains(message, `echo '{"size":`) || errors.Is(err, trial.ErrWrong) {
			t.Errorf("%s: error %v, want %s", script, err, want)
		}
	}
}

func TestProgramIsHeldToItsAnswer(t *testing.T) {
	t.Parallel()
	c := must(positions.Parse(map[string]string{"size": "5", "order": "0 1", "locations": "2,1 0,0", "depth": "2"}, nil))
	for answer, right := range map[string]bool{
		`{"best":"L","value":16}`:           true,
		`{"best":"L","value":16,"pv":"L"}`:  true,
		`{"best":"L","value":16,"pv":"LL"}`: false,
		`{"best":"L","value":16,"depth":1}`: false,
		`{"best":"U","value":16}`:           false,
		`{"best":"L","value":15}`:           false,
	} {
		v := Verification{Cases: []trial.Case{c}, Time: time.Minute, NewSearcher: shell(t, "while read line; do echo '"+answer+"'; done")}
		if _, err := v.Run(t.Context()); (err == nil) != right || errors.Is(err, trial.ErrWrong) == right {
			t.Errorf("%s: error %v", answer, err)
		}
	}
}

func TestSkipsAreCountedAndProveNothing(t *testing.T) {
	t.Parallel()
	v := Verification{Count: 5, MaxDepth: 1, NewSearcher: shell(t, `while read line; do echo '{"skip":true}'; done`)}
	if covered, err := v.Run(t.Context()); covered.Skipped != 5 || covered.Positions != 0 || !strings.Contains(fmt.Sprint(err), "nothing was checked") {
		t.Errorf("%d skipped, %d checked, error %v", covered.Skipped, covered.Positions, err)
	}
}

func TestDrawingAndShrinkingKeepTheLimits(t *testing.T) {
	t.Parallel()
	for _, limits := range []sample.Limits{
		{MinSide: 4, MaxSide: 8, MaxPlayers: 2, NoWalls: true}, {MinSide: 20, MaxSide: 21}, {MaxSide: 6, MinPlayers: 30}, {MaxSide: 2},
	} {
		asked := 0
		wrongAtLast := trial.SearchFunc(func(p *bitboard.Position, depth int) (bitboard.Move, int) {
			c := trial.Case{Setup: p.Setup(), Moves: p.Line(), Depth: depth}
			if asked++; !limits.Allows(c) {
				t.Errorf("%+v: %s", limits, trial.CaseFlags(c))
			}
			r := trial.Root(c).AlphaBeta()
			return trial.MoveOf(r.Best), r.Value + asked/30
		})
		v := Verification{Seed: 1, Count: 40, Workers: 1, MaxDepth: 4, Limits: limits}
		v.NewSearcher = func() (trial.Searcher, error) { return wrongAtLast, nil }
		_, err := v.Run(t.Context())
		if wrong, ok := errors.AsType[*Mismatch](err); !ok || !limits.IsSmall(wrong.Case) {
			t.Errorf("%+v: error %v", limits, err)
		}
	}
}
