package sheet

import (
	"strings"
	"testing"
)

func TestOneSplitterTakesRowsOfEveryKind(t *testing.T) {
	var s Splitter
	for _, c := range []struct {
		row, want string
		bad       bool
	}{
		{`a, b ,[1;2]`, `a|b|[1;2]`, false},
		{`"a;""b"""; [1;2] [3;4];"[5;6]"`, `a;"b"|[1;2] [3;4]|[5;6]`, false},
		{"\"a\" , \"b\"\nrest", "a|b", true},
		{"\t\"a,\nb\"\t\tc", "|a,\nb||c", false},
	} {
		cells, err := s.Split([]byte(c.row), Separator([]byte(c.row)))
		if got := strings.Join(cells, "|"); got != c.want || (err != nil) != c.bad {
			t.Errorf("%q gives %q, error %v", c.row, got, err)
		}
	}
}
