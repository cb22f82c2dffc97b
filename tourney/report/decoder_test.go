package report

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/game"
)

const (
	goodRow      = "7,1,37,0,3,2,[0;0] [6;2] [2;6],1 2,5 3\n"
	numberedRows = "1,7,1,37,0,3,2,[0;0] [6;2] [2;6],1 2,4 3\n2,7,0,30,0,3,2,[0;0] [6;2] [2;6],1 2,5 3\n3,5x4,0,9,1,2,2,[4;3] [1;1],1 1,2 1\n"
	gamesHeader  = "game," + game.RowHeader + "\n"
)

func readText(t testing.TB, text string) (*Summary, error) {
	return Read(t.Context(), []string{"-"}, Options{Stdin: strings.NewReader(text)})
}

func mustRead(t *testing.T, text string) *Summary {
	t.Helper()
	s, err := readText(t, text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func savedForms() map[string]string {
	clean := gamesHeader + numberedRows
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	quoted := `"` + strings.TrimSuffix(swap(",", `";"`, "\n", "\"\n\""), `"`)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(swap(",", "\t", "\n", "\r\n"))
	return map[string]string{
		"no header":          numberedRows,
		"a title":            "Results of 2024, run 7\n\"odd quote\nGames,1000\n\n" + clean,
		"only a title":       "7x7 results [draft]\n" + numberedRows,
		"a header's own":     "N,Size of the grid,Winner,Length,First,Players,Sides,Cells,Members,Depths\n" + numberedRows,
		"CRLF":               swap("\n", "\r\n"),
		"CR":                 swap("\n", "\r"),
		"no last newline":    strings.TrimSpace(clean),
		"BOM":                "\ufeff" + numberedRows,
		"UTF-16 with tabs":   utf16,
		"blank rows":         swap("\n", "\n\n,,,,\n \t\n"),
		"semicolons":         swap(",", ";"),
		"quotes":             quoted,
		"blanks":             swap(",", " , "),
		"cells that touch":   swap("] [", "]["),
		"empty columns":      "\t\t" + strings.NewReplacer(",", "\t", "\n", "\t\n\t\t").Replace(numberedRows),
		"decimals":           swap(",37,", ",37.0,", ",30,", ",3e+01,", ",7,", ",7.00,"),
		"joined files":       swap("\n2,", "\n\ufeff"+gamesHeader+"2,"),
		"a comment":          swap("\n2,", "\n# the second run\n2,"),
		"more columns":       swap("depths\n", "depths,note\n", " 3\n", " 3,\"a, \"\"b\"\"\"\n"),
		"columns that moved": swap("game,size", "size,game", "\n1,7", "\n7,1", "\n2,7", "\n7,2", "\n3,5x4", "\n5x4,3"),
	}
}

func TestSavedFormsReadAsTheCleanOne(t *testing.T) {
	want := mustRead(t, gamesHeader+numberedRows)
	if want.Games != 3 || want.Solo.Wins != 2 || len(want.Paired) != 1 {
		t.Fatalf("the clean form gives %+v", want)
	}
	for name, text := range savedForms() {
		if got, err := readText(t, text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %+v, error %v", name, got, err)
		}
	}
}

var badRows = map[string]string{
	"7,2,37,0,3,2,[0;0] [6;2] [2;6],1 2,5 3":       `winner is "2"`,
	"7,,37,0,3,2,[0;0] [6;2] [2;6],1 2,5 3":        `winner is ""`,
	"seven,1,37,0,3,2,[0;0] [6;2] [2;6],1 2,5 3":   `size is "seven"`,
	"#REF!,1,37,0,3,2,[0;0] [6;2] [2;6],1 2,5 3":   `size is "#REF!"`,
	"65,1,37,0,3,2,[0;0] [6;2] [2;6],1 2,5 3":      "from 1 to 64",
	"7,1,1.000,0,3,2,[0;0] [6;2] [2;6],1 2,5 3":    `strokes is "1.000"`,
	"7,1,3.5,0,3,2,[0;0] [6;2] [2;6],1 2,5 3":      `strokes is "3.5"`,
	"7,1,37,3,3,2,[0;0] [6;2] [2;6],1 2,5 3":       `first is "3"`,
	"7,1,37,0,3,2,[0;0] [7;2] [2;6],1 2,5 3":       "of the 7x7 grid",
	"7,1,37,0,3,2,[0;0] [6;2],1 2,5 3":             "each of the 3 players",
	"7,1,37,0,3,2,[0;0] [0;0] [2;6],1 2,5 3":       "a different cell",
	"7,1,37,0,3,2,[0;0] [6;2] [2;6],1 1,5 3":       "add up to the 3 players",
	"7,1,37,0,3,2,[0;0] [6;2] [2;6],1 2,5":         `depths is "5"`,
	"7,1,37,0,3,2,[0;0] [6;2] [2;6],1 2,5 0":       `depths is "5 0"`,
	"7,1,37,0,3,2,[0;0] [6;2] [2;6],1 2,5 3,9":     "not a result row",
	"7,1,37,0,3,2,[0;0] [6;":                       "not a result row",
	"x,1,7,1,37,0,3,2,[0;0] [6;2] [2;6],1 2,5 3":   "not a result row",
	"7,1,37,0,3,2,[0;0] [6;2] [2;6],1 2,5 \x1b[2J": `"5 \x1b[2J"`,
	"7,1":                                  "no start cells",
	"6],1 2,5 3":                           "no start cells",
	"7\x00,\x001\x00":                      "not text",
	"locations,starts,territory":           "census",
	"size," + game.RowHeader:               `two columns are named "size"`,
	strings.Repeat("a", 1<<20) + " b long": "over 1 MiB",
}

func checkRefusal(t *testing.T, text, line, cause string) {
	t.Helper()
	_, err := readText(t, text)
	if !errors.Is(err, tourney.ErrRefused) || !strings.Contains(err.Error(), "input: "+line+": ") || !strings.Contains(err.Error(), cause) {
		t.Errorf("%.80q gives %v, want %s and %q", text, err, line, cause)
	}
}

func TestBadRowsAreNamed(t *testing.T) {
	for row, cause := range badRows {
		checkRefusal(t, row+"\n"+goodRow, "line 1", cause)
		checkRefusal(t, "Title\r\n"+goodRow+"\n"+row, "line 4", cause)
	}
	checkRefusal(t, goodRow+"Total\n", "line 2", "no start cells")
	checkRefusal(t, "\nname,score\nann,high\n", "line 2", "the file has none")
	checkRefusal(t, gamesHeader+goodRow, "line 2", `ends before the column "depths"`)
}

// FuzzRead feeds any text to the reader. It must be refused in one plain line,
// or every game must be in the figures.
func FuzzRead(f *testing.F) {
	for _, text := range savedForms() {
		f.Add(text)
	}
	f.Add("5,2,9,0,3,3,[0;0] [1;1] [2;2],1 1 1,1 2 3\n5,,9,0,2,2,[0;0] [1;1],1 1,\n5,1,9,2,3,2,[0;0] [1;1] [2;2],2 1,1 2")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := readText(t, text)
		if err != nil {
			if !errors.Is(err, tourney.ErrRefused) || strings.ContainsAny(err.Error(), "\n\r\x1b") {
				t.Fatalf("the error is %q", err)
			}
			return
		}
		var shown uint64
		for _, a := range s.Apart {
			shown += a.Games
		}
		for _, r := range s.Combinations {
			if shown += r.Games; !(0 <= r.Low && r.Low <= r.Rate.Rate && r.Rate.Rate <= r.High && r.High <= 1) {
				t.Errorf("a rate is %+v", r)
			}
		}
		if shown != s.Games || shown < linesWithStartCell(text) {
			t.Errorf("%d games are shown and %d counted, from %d lines with a start cell", shown, s.Games, linesWithStartCell(text))
		}
	})
}

func linesWithStartCell(text string) (n uint64) {
	if strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
		return 0 // in UTF-16 those bytes are other letters
	}
	for line := range strings.Lines(text) {
		if strings.Contains(line, "[0;0]") {
			n++
		}
	}
	return n
}
