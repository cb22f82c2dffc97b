package draw

import (
	_ "embed"
	"fmt"
	"html"
	"io"
	"strings"

	"github.com/tron/tron/internal/sheet"
)

//go:embed page.css
var pageStyle string

// The policy lets a page load nothing, and the empty icon keeps browsers from
// asking for one.
const pageHead = `<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>%s</title>
<style>
%s</style></head><body>
<h1>%[1]s</h1>
`

// A Page writes one HTML file that needs no other.
type Page struct{ w io.Writer }

// BeginPage writes the head of a page, and its title.
func BeginPage(w io.Writer, title string) Page {
	fmt.Fprintf(w, pageHead, escape(title), pageStyle)
	return Page{w}
}

// End writes the end of the page.
func (p Page) End() { fmt.Fprint(p.w, "</body></html>\n") }

// Element writes text, unless it is empty, in a tag that may have attributes.
func (p Page) Element(tag, text string) {
	if name, _, _ := strings.Cut(tag, " "); text != "" {
		fmt.Fprintf(p.w, "<%s>%s</%s>\n", tag, escape(text), name)
	}
}

// escape makes any text safe in HTML and in XML, which allows no control characters.
func escape(text string) string {
	return html.EscapeString(strings.Map(func(r rune) rune {
		if r < ' ' || r == 0xfffe || r == 0xffff {
			return ' '
		}
		return r
	}, text))
}

// Counted returns a number with its noun, as in 1 game or 2 games.
func Counted(n uint64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Table writes a table that folds away under its title.
func (p Page) Table(t *sheet.Writer, open bool) {
	if len(t.Rows) == 0 {
		return
	}
	fmt.Fprint(p.w, map[bool]string{true: "<details open>", false: "<details>"}[open])
	p.Element("summary", t.Title)
	fmt.Fprint(p.w, "<table><thead>")
	p.row("th", t.Header)
	fmt.Fprint(p.w, "</thead><tbody>")
	for _, row := range t.Rows {
		p.row("td", row)
	}
	fmt.Fprint(p.w, "</tbody></table></details>\n")
}

func (p Page) row(tag string, cells []string) {
	fmt.Fprint(p.w, "<tr>")
	for _, cell := range cells {
		fmt.Fprintf(p.w, "<%s>%s</%[1]s>", tag, escape(cell))
	}
	fmt.Fprint(p.w, "</tr>\n")
}
