package bot

import (
	"strings"
	"testing"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

func TestAllTablesKeepToTheirBound(t *testing.T) {
	for _, c := range []struct {
		rules               bitboard.Rules
		specs               string
		mib, workers, table int // the last in KiB, for the first bot
	}{
		{bitboard.Classic, "paranoid random", 4, 16, 0},
		{bitboard.Classic, "strong paranoid", 1000, 16, 8192},
		{bitboard.Classic, "strong paranoid", 64, 3, 8192},
		{bitboard.CodinGame, "strong strong:hash=2 perfect", 100, 2, 8192},
		{bitboard.CodinGame, "strong:hash=512 perfect", 6, 1, 1024},
	} {
		var specs []Spec
		for text := range strings.FieldsSeq(c.specs) {
			spec, _ := Parse(text)
			specs = append(specs, spec)
		}
		h := Host{Rules: c.rules, Engine: search.Options{TableBytes: c.mib << 20}, AllTables: true}
		_ = h.Open(specs...)
		workers := h.Divide(t.Context(), 16, 2)
		kinds := map[string]int{}
		for _, spec := range specs {
			kinds[spec.kind.Name] = max(kinds[spec.kind.Name], h.tablesOf(spec)*h.tableBytes(spec))
		}
		all := 2 * workers * (h.searchBytes + kinds["strong"] + kinds["perfect"])
		if workers != c.workers || h.tableBytes(specs[0]) != c.table<<10 || all > c.mib<<20 {
			t.Errorf("%+v: %d workers, a table of %d bytes, and %d in all", c, workers, h.tableBytes(specs[0]), all)
		}
	}
}

func TestTheTablesOfOneGameKeepToTheirBound(t *testing.T) {
	for text, want := range map[string]int{"strong": 8, "strong:hash=512": 8, "strong:hash=1": 1, "perfect:hash=512": 8} {
		spec, _ := Parse(text)
		h := Host{Rules: bitboard.CodinGame, Engine: search.Options{TableBytes: 32 << 20}, AllTables: true}
		_ = h.Open()
		own, spec := h.forOneGame(spec, 2)
		if own.tableBytes(spec) != want<<20 || own.searchBytes != 8<<20 {
			t.Errorf("%s: tables of %d and %d bytes", text, own.tableBytes(spec), own.searchBytes)
		}
	}
}
