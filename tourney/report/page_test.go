package report

import (
	"encoding/xml"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tron/tron/tourney/census"
)

// pageParts returns the names of the elements in the body of a page, and all its text.
func pageParts(t *testing.T, page string) (elements []string, text string) {
	_, body, _ := strings.Cut(strings.TrimSuffix(page, "</html>\n"), "</head>")
	for parser := xml.NewDecoder(strings.NewReader(strings.NewReplacer("<br>", "", " open>", ">").Replace(body))); ; {
		token, err := parser.Token()
		if err == io.EOF {
			return elements, text
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			elements = append(elements, token.Name.Local)
		case xml.CharData:
			text += string(token)
		}
	}
}

func TestReportPage(t *testing.T) {
	const name = `</title><script>alert("&")</script>`
	rows := strings.NewReader("1,5,1,9,0,2,2,[0;0] [4;4],1 1,2 1\n2,5,0,9,0,2,2,[0;0] [4;4],1 1,3 1\n")
	s, err := Read(t.Context(), []string{"-"}, Options{Stdin: rows})
	if err != nil {
		t.Fatal(err)
	}
	s.Paths, s.Notes = []string{name}, []string{name}
	s.Censuses = []censusCounts{{Path: name, Width: 2, Height: 1, Starts: 2, Total: 4, Cells: []census.Cell{{Starts: 2}, {X: 1}}}}
	var page strings.Builder
	s.WriteHTML(&page)
	elements, text := pageParts(t, page.String())
	if slices.Contains(elements, "script") || strings.Count(text, name) != 3 {
		t.Errorf("the name is text %d times, want 3, among the elements %v", strings.Count(text, name), elements)
	}
	for _, want := range []string{"depth 3 against 1: 100.0% of 1 (20.7 to 100.0)", "0,0: 1 of 2 games", "from 9 strokes: 2 games, 1 won", "1,0: 0 of 0 starts"} {
		if !strings.Contains(text, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
	if found := regexp.MustCompile(`NaN|Inf|%!|https?:|src=|url\(`).FindString(page.String()); found != "" {
		t.Errorf("the page holds %q", found)
	}
}
