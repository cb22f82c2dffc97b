package bitboard

import (
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const cleanMap = "4 3\n#1  \n    \n 2# \n"

func TestMapAsPeopleSaveIt(t *testing.T) {
	want := &Map{Width: 4, Height: 3, Walls: []Cell{{0, 2}, {2, 0}}, Starts: []Cell{{1, 2}, {1, 0}}}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(cleanMap)
	for name, text := range map[string]string{
		"clean":           cleanMap,
		"CRLF":            strings.ReplaceAll(cleanMap, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(cleanMap, "\n", "\r"),
		"BOM":             "\ufeff" + cleanMap,
		"UTF-16":          utf16,
		"no last newline": strings.TrimSuffix(cleanMap, "\n"),
		"trimmed":         "4 3\n#1\n\n 2#",
		"padded":          "\n 4\t3 \n#1      \n\n 2#\n\n  \n",
	} {
		if got, err := ReadMap(strings.NewReader(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
}

func TestBadMapsNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                          "line 1: the map is empty",
		"4\n":                       `line 1: "4" is not a size`,
		"65 1\n":                    "from 1 to 64",
		"2 2\n12\n":                 "line 3: the map ends after 1 of its 2 rows",
		"2 1\n12#\n":                "line 2: the row has 3 cells",
		"2 1\n12\n##\n":             `line 3: "##" follows`,
		"3 1\n1.2\n":                "line 2: column 2 is '.'",
		"3 1\n1 1\n":                "line 2: start 1 is there twice",
		"3 1\n1 3\n":                "start 3 but no start 2",
		strings.Repeat("\n", 2<<20): "over 1 MiB",
	} {
		if _, err := ReadMap(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: error %v, want %q", text, err, want)
		}
	}
}

func FuzzReadMap(f *testing.F) {
	f.Add(cleanMap)
	f.Add("\xff\xfe2\x00 \x001\x00\n\x001\x002\x00")
	f.Fuzz(func(t *testing.T, text string) {
		m, err := ReadMap(strings.NewReader(text))
		if err != nil || len(m.Starts) < 2 {
			return
		}
		if _, err := (&Template{Map: m}).Setup(0); err != nil {
			t.Errorf("the map was read, but cannot be played: %v", err)
		}
	})
}
