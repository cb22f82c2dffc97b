package deep

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/search/solve"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/internal/journal"
)

func position(side int, starts ...bitboard.Cell) *bitboard.Position {
	p, err := bitboard.NewPosition(bitboard.Setup{Width: side, Height: side, Order: []int{0, 1, 2, 3}[:len(starts)], Starts: starts})
	if err != nil {
		panic(err)
	}
	return p
}

var duel = position(15, bitboard.Cell{}, bitboard.Cell{X: 14, Y: 14})

// searchIn returns a result with the notices on the way. With no folder it is a plain search.
func searchIn(ctx context.Context, dir string, p *bitboard.Position, depth int) (r search.Result, notices string, err error) {
	ctx = tourney.WithNotice(ctx, func(text string) { notices += text + "\n" })
	e, _ := search.New(search.Options{TableBytes: 4 << 20})
	if dir == "" {
		r, err = e.Search(ctx, p, search.Query{Depth: depth})
	} else {
		r, err = Search(ctx, dir, e, p, search.Query{Depth: depth})
	}
	return r, notices, err
}

func mustMatch(t *testing.T, dir string, p *bitboard.Position, depth int) (got, plain search.Result, notices string) {
	t.Helper()
	plain, _, _ = searchIn(t.Context(), "", p, depth)
	got, notices, err := searchIn(t.Context(), dir, p, depth)
	if err != nil || got.Best != plain.Best || got.Value != plain.Value || got.Depth != depth {
		t.Errorf("%v %d at depth %d, want %v %d at %d; error %v", got.Best, got.Value, got.Depth, plain.Best, plain.Value, depth, err)
	}
	return got, plain, notices
}

func notesFiles(dir string) []string {
	paths, _ := filepath.Glob(filepath.Join(dir, "journal", "*.notes"))
	return paths
}

func TestOtherDepthsReuseTheFolder(t *testing.T) {
	dir := t.TempDir()
	first, _, _ := mustMatch(t, dir, duel, 23)
	for _, depth := range []int{23, 19} {
		again, _, _ := mustMatch(t, dir, duel, depth)
		if again.Nodes > 100 || len(again.PV) != depth || len(notesFiles(dir)) != 1 {
			t.Errorf("depth %d again took %d nodes, gave %v and left %v", depth, again.Nodes, again.PV, notesFiles(dir))
		}
	}
	var depths []int
	e, _ := search.New(search.Options{})
	_, _ = Search(t.Context(), dir, e, duel, search.Query{Depth: 25, OnDepth: func(r search.Result) {
		if r.Nodes < first.Nodes/10 {
			depths = append(depths, r.Depth)
		}
	}})
	if len(depths) == 0 || depths[len(depths)-1] != 23 {
		t.Errorf("depth 25 took over only the depths %v", depths)
	}
	mustMatch(t, dir, duel, 25)
	mustMatch(t, dir, duel, 22)
}

func TestManyAtOnce(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "folder")
	var all sync.WaitGroup
	for _, depth := range []int{25, 25, 25, 24} {
		all.Go(func() { mustMatch(t, dir, duel, depth) })
	}
	all.Wait()
}

func TestAnotherQuestionIsRefused(t *testing.T) {
	dir, proofs := t.TempDir(), t.TempDir()
	mustMatch(t, dir, duel, 9)
	moved, small := duel.Clone(), position(4, bitboard.Cell{}, bitboard.Cell{X: 1})
	moved.Make(bitboard.Up)
	solver, _ := solve.New(solve.Options{TableBytes: 1 << 20})
	prove := func(dir string, p *bitboard.Position, coalition int) error {
		_, err := Solve(t.Context(), dir, solver, p, solve.Query{Coalition: coalition})
		return err
	}
	if prove(proofs, small, 7) == nil || prove(proofs, small, 0) != nil {
		t.Error("a bad query must fail, and leave the folder free")
	}
	_, _, otherMoves := searchIn(t.Context(), dir, moved, 9)
	_, _, otherGrid := searchIn(t.Context(), dir, small, 9)
	for want, err := range map[string]error{
		`its moves is "", not "U"`: otherMoves, "its locations": otherGrid,
		"holds a search, not a proof": prove(dir, duel, 0), "its for is 0, not 1": prove(proofs, small, 1),
	} {
		if !errors.Is(err, tourney.ErrRefused) || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want one with %q", err, want)
		}
	}
}

func TestDamageAndStrayNotesChangeNoAnswer(t *testing.T) {
	whole, other := t.TempDir(), t.TempDir()
	mustMatch(t, whole, duel, 17)
	notes, _ := os.ReadFile(notesFiles(whole)[0])
	for at := 0; at < len(notes); at += 1 + len(notes)/40 {
		dir := t.TempDir()
		_ = os.CopyFS(dir, os.DirFS(whole))
		damaged := []byte(string(notes))
		damaged[at] ^= 1 << (at % 8)
		_ = os.WriteFile(notesFiles(dir)[0], damaged, 0o666)
		if _, _, notices := mustMatch(t, dir, duel, 17); !strings.Contains(notices, "is damaged") {
			t.Errorf("byte %d: notices %q", at, notices)
		}
		_ = os.WriteFile(notesFiles(dir)[0], notes[:at], 0o666)
		mustMatch(t, dir, duel, 17)
	}

	near := position(15, bitboard.Cell{}, bitboard.Cell{X: 3, Y: 3})
	mustMatch(t, other, near, 9)
	_ = os.WriteFile(filepath.Join(other, "journal", filepath.Base(notesFiles(whole)[0])), notes, 0o666)
	_ = os.WriteFile(filepath.Join(other, "manifest.json"), []byte("{"), 0o666)
	if _, _, notices := mustMatch(t, other, near, 17); !strings.Contains(notices, "another question") || !strings.Contains(notices, "anew") {
		t.Errorf("notices %q", notices)
	}
}

// Folders of format 1 must go on from where they were killed.
func TestStoredFolders(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../testdata/stored")); err != nil {
		t.Fatal(err)
	}
	finished, _, notices := mustMatch(t, filepath.Join(dir, "search-1-duel"), duel, 23)
	if finished.Nodes > 1000 || len(finished.PV) != 23 || notices != "" {
		t.Errorf("a finished depth took %d nodes, with the line %v and the notices %q", finished.Nodes, finished.PV, notices)
	}
	four := position(20, bitboard.Cell{X: 5, Y: 5}, bitboard.Cell{X: 9, Y: 11}, bitboard.Cell{X: 15, Y: 4}, bitboard.Cell{X: 17, Y: 17})
	mustMatch(t, filepath.Join(dir, "search-1"), four, 24)
	mustMatch(t, filepath.Join(dir, "search-1"), four, 28)

	start, q := position(8, bitboard.Cell{X: 1, Y: 2}, bitboard.Cell{X: 6, Y: 4}), solve.Query{VerdictOnly: true}
	solver, _ := solve.New(solve.Options{TableBytes: 16 << 20})
	want, _ := solver.Solve(t.Context(), start, q)
	solver.Clear()
	proved, err := Solve(t.Context(), filepath.Join(dir, "proof-1"), solver, start, q)
	if err != nil || proved.Verdict != want.Verdict || proved.Nodes > want.Nodes*2/3 {
		t.Errorf("it %v in %d nodes, want %v in far fewer than %d; error %v", proved.Verdict, proved.Nodes, want.Verdict, want.Nodes, err)
	}
}

// A finished folder of format 2 gives its answer at once, goes deeper, and takes no other value.
func TestStoredFoldersOfEachValue(t *testing.T) {
	for name, value := range map[string]int{"search-2-territory": 13, "search-2-margin": 65} {
		dir := t.TempDir()
		asked := copyStored(t, name, dir, 2)
		p, _ := bitboard.NewPosition(bitboard.Setup{Width: 11, Height: 11, Order: asked.Order, Starts: asked.Locations})
		e, _ := search.New(search.Options{Threads: 1})
		q := search.Query{Depth: 21, Valuation: asked.Valuation, For: asked.For}
		r, err := Search(t.Context(), dir, e, p, q)
		if err != nil || r.Best != bitboard.Up || r.Value != value || r.Nodes > 1000 || name != "search-2-"+q.Valuation.String() {
			t.Errorf("%s: %v %d by %v in %d nodes; error %v", name, r.Best, r.Value, q.Valuation, r.Nodes, err)
		}
		q.Depth = 24
		deeper, err := Search(t.Context(), dir, e, p, q)
		e.Clear()
		if want, _ := e.Search(t.Context(), p, q); err != nil || deeper.Best != want.Best || deeper.Value != want.Value {
			t.Errorf("%s: deeper it gives %v %d, want %v %d; error %v", name, deeper.Best, deeper.Value, want.Best, want.Value, err)
		}
		q.Valuation = 1 - q.Valuation
		if _, err := Search(t.Context(), dir, e, p, q); !errors.Is(err, tourney.ErrRefused) {
			t.Errorf("%s takes the value %v; error %v", name, q.Valuation, err)
		}
	}
}

// These two hold a bound that is not true. One of them has finished, with a wrong value for D.
func TestUnsureNotesOfFormat1AreProvedAgain(t *testing.T) {
	for _, name := range []string{"search-1-killed", "search-1-wrong"} {
		dir := t.TempDir()
		asked := copyStored(t, name, dir, 1)
		width, height, _ := bitboard.ParseSize(asked.Size)
		setup := bitboard.Setup{Width: width, Height: height, Walls: asked.Walls, Order: asked.Order, First: asked.First, Starts: asked.Locations}
		p, _ := bitboard.NewPosition(setup)
		for _, wantNotices := range []int{1, 0} {
			notices := 0
			ctx := tourney.WithNotice(t.Context(), func(string) { notices++ })
			e, _ := search.New(search.Options{TableBytes: 1 << 20})
			r, err := Search(ctx, dir, e, p, search.Query{Depth: 37, AllMoves: true})
			want := map[bitboard.Move]int{bitboard.Up: 107, bitboard.Down: 100, bitboard.Left: 106}
			if err != nil || !maps.Equal(r.MoveValues, want) || notices != wantNotices {
				t.Errorf("%s: %v with %d notices, want %v with %d; error %v", name, r.MoveValues, notices, want, wantNotices, err)
			}
		}
	}
}

// copyStored copies a stored folder of some format, and returns its question.
func copyStored(t *testing.T, name, dir string, format int) (asked question) {
	stored := filepath.Join("../../testdata/stored", name)
	m, err := journal.ReadManifest(stored)
	if err := errors.Join(err, json.Unmarshal(m.Settings, &asked), os.CopyFS(dir, os.DirFS(stored))); err != nil || m.Format != format {
		t.Fatal(m.Format, err)
	}
	return asked
}

func TestTroubleWithTheFolderNeverCostsTheAnswer(t *testing.T) {
	want, _, _ := searchIn(t.Context(), "", duel, 25)
	for name, spoil := range map[string]func(dir string) error{
		"deleted":  os.RemoveAll,
		"replaced": func(dir string) error { return errors.Join(os.RemoveAll(dir), os.WriteFile(dir, nil, 0o666)) },
	} {
		dir := filepath.Join(t.TempDir(), "deep")
		var notices atomic.Int32
		ctx := tourney.WithNotice(t.Context(), func(string) { notices.Add(1) })
		e, _ := search.New(search.Options{TableBytes: 4 << 20})
		spoilt := false
		got, err := Search(ctx, dir, e, duel, search.Query{Depth: 25, OnDepth: func(r search.Result) {
			for tries := 0; !spoilt && 15 <= r.Depth && r.Depth < 25 && tries < 100; tries++ { // Its file comes with the first notes.
				time.Sleep(5 * time.Millisecond)
				spoilt = len(notesFiles(dir)) > 0 && spoil(dir) == nil
			}
		}})
		if err != nil || got.Value != want.Value || got.Depth != 25 || !spoilt || notices.Load() == 0 {
			t.Errorf("%s: %d at depth %d, with %d notices; error %v", name, got.Value, got.Depth, notices.Load(), err)
		}
		if name == "deleted" && len(notesFiles(dir)) != 1 {
			t.Errorf("the later work is in %v", notesFiles(dir))
		}
	}
}

// This proof is all longest paths, which format 2 has notes for.
func TestStoredProofOfFormat2(t *testing.T) {
	dir := t.TempDir()
	asked := copyStored(t, "proof-2", dir, 2)
	p, _ := bitboard.NewPosition(bitboard.Setup{Width: 16, Height: 16, Walls: asked.Walls, Order: asked.Order, Starts: asked.Locations})
	q := solve.Query{VerdictOnly: true}
	solver, _ := solve.New(solve.Options{TableBytes: 16 << 20})
	want, _ := solver.Solve(t.Context(), p, q)
	solver.Clear()
	if got, err := Solve(t.Context(), dir, solver, p, q); err != nil || got.Verdict != want.Verdict || got.Nodes > want.Nodes/2 {
		t.Errorf("it %v in %d nodes, want %v in far fewer than %d; error %v", got.Verdict, got.Nodes, want.Verdict, want.Nodes, err)
	}
}
