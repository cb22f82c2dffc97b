package bench

import (
	"encoding/csv"
	"fmt"
	"maps"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/tron/tron/bench/internal/plain"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bench/reference"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney/game"
	"github.com/tron/tron/tourney/positions"
)

// golden returns the rows of a file of expected results, by column.
func golden(t *testing.T, name string, want int) (rows []map[string]string) {
	t.Helper()
	text, err := os.ReadFile("../testdata/golden/" + name)
	if err != nil {
		t.Fatal(err)
	}
	table, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	if err != nil || len(table) != want+1 {
		t.Fatalf("%s: %d lines, error %v", name, len(table), err)
	}
	for _, row := range table[1:] {
		cells := map[string]string{}
		for i, column := range table[0] {
			cells[column] = row[i]
		}
		rows = append(rows, cells)
	}
	return rows
}

func caseOfRow(row map[string]string) Case { return must(positions.Parse(row, nil)) }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// eager switches every technique on right down to the leaves.
var eager = search.Tuning{TableDepth: 1, PlanDepth: 1, SplitDepth: 2, DeepenDepth: 1}

// engines returns, for each kernel, the usual engine and an eager one.
func engines() (all []*search.Engine) {
	for _, k := range bitboard.Kernels() {
		all = append(all,
			must(search.New(search.Options{Kernel: k, TableBytes: 1 << 20})),
			must(search.New(search.Options{Kernel: k, TableBytes: 256, Threads: 2, Tuning: eager})))
	}
	return all
}

func moveValues(value func(bitboard.Move) (int, bool)) string {
	var parts []string
	for m := range bitboard.Out {
		if v, ok := value(m); ok {
			parts = append(parts, fmt.Sprintf("%v=%d", m, v))
		}
	}
	return strings.Join(parts, " ")
}

func everyMove(c Case) plain.Question {
	q := trial.Question(c)
	q.AllMoves = true
	return q
}

func TestGoldenPositions(t *testing.T) {
	t.Parallel()
	all := engines()
	for i, row := range golden(t, "tron-positions.csv", 286) {
		c := caseOfRow(row)
		want := fmt.Sprint(row["territory"], "; ", row["move_values"], "; ", *c.Want)

		g := trial.Reference(c)
		slow := g.Minimax(c.Depth)
		values := moveValues(func(m bitboard.Move) (int, bool) { v, ok := slow.MoveValues[m.String()[0]]; return v, ok })
		if got := fmt.Sprint(trial.Words(g.Territory()), "; ", values, "; ", trial.ReferenceAnswer(slow)); got != want || strconv.Itoa(slow.Leaves) != row["leaves"] {
			t.Errorf("line %d: the reference gives %s with %d leaves, want %s with %s", i+2, got, slow.Leaves, want, row["leaves"])
		}
		if got := trial.ReferenceAnswer(g.AlphaBeta(c.Depth)); got != *c.Want {
			t.Errorf("line %d: the reference's alpha-beta gives %v, want %v", i+2, got, *c.Want)
		}

		if fast, _ := trial.Plain(c).Search(t.Context(), everyMove(c), math.MaxInt); fast.Best != slow.Best || !maps.Equal(fast.MoveValues, slow.MoveValues) {
			t.Errorf("line %d: the plain alpha-beta gives %+v, want %s", i+2, fast, want)
		}

		p, leaves := must(c.Position()), uint64(0)
		for _, n := range must(Perft(t.Context(), p, c.Depth)) {
			leaves += n
		}
		if fmt.Sprint(leaves) != row["leaves"] {
			t.Errorf("line %d: perft gives %d, want %s", i+2, leaves, row["leaves"])
		}
		for _, engine := range all {
			best := must(engine.Search(t.Context(), p, search.Query{Depth: c.Depth}))
			each := must(engine.Search(t.Context(), p, search.Query{Depth: c.Depth, AllMoves: true}))
			values := moveValues(func(m bitboard.Move) (int, bool) { v, ok := each.MoveValues[m]; return v, ok })
			if got := fmt.Sprint(trial.Words(p.Territory()), "; ", values, "; ", trial.AnswerOf(best)); got != want || trial.AnswerOf(each) != *c.Want {
				t.Errorf("line %d, %s: %s, want %s", i+2, trial.Flags(engine.Options()), got, want)
			}
		}
	}
}

func TestGoldenGames(t *testing.T) {
	t.Parallel()
	all := engines()
	for i, row := range golden(t, "tron-games.csv", 200) {
		moves := row["moves"]
		delete(row, "moves")
		c := caseOfRow(row)
		var depths []int
		for field := range strings.FieldsSeq(row["depths"]) {
			depths = append(depths, must(strconv.Atoi(field)))
		}

		end, letters := trial.Reference(c).PlayOut(depths, reference.Game.Minimax)
		winner, _ := end.Winner()
		if start := fmt.Sprintf("%s,%d,%d,", row["size"], winner, end.Strokes()); letters != moves || !strings.HasPrefix(row["result_row"], start) {
			t.Errorf("line %d: the reference plays %s for %s, want %s", i+2, letters, start, moves)
		}

		for _, engine := range all {
			p, bot := must(c.Position()), game.Paranoid{Engine: engine, Depths: depths}
			err := bot.Play(t.Context(), p, nil)
			var r game.Record
			if r.Set(p, depths); err != nil || r.Moves.String() != moves || r.Row() != row["result_row"] {
				t.Errorf("line %d, %s: %v %s, error %v; want %s %s", i+2, trial.Flags(engine.Options()), r.Moves, r.Row(), err, moves, row["result_row"])
			}
		}
	}
}
