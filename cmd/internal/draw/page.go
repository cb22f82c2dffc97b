package draw

import (
	_ "embed"
	"fmt"
	"html"
	"io"
	"strings"
)

//go:embed page.css
var pageStyle string

// The policy lets a page load nothing, and the empty icon keeps browsers from
// asking for one.
const pageHead = `<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>%s</title>
<style>
%s</style></head><body>
<h1>%[1]s</h1>
`

// A page writes one HTML file that needs no other.
type page struct{ w io.Writer }

func beginPage(w io.Writer, title string) page {
	fmt.Fprintf(w, pageHead, escape(title), pageStyle)
	return page{w}
}

func (p page) end() { fmt.Fprint(p.w, "</body></html>\n") }

// element writes text, unless it is empty, in a tag that may have attributes.
func (p page) element(tag, text string) {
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
