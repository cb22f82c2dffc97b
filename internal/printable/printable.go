// Package printable keeps users' text from driving a terminal, a spreadsheet or a shell.
package printable

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/kballard/go-shellquote"
)

// Text spells out whatever in a user's text could steer a terminal or turn the text
// round, as in \x1b.
func Text(text string) string { return spellOut(text, "", asGo) }

// Lines is [Text] for a message of several lines.
func Lines(text string) string { return spellOut(text, "\n\t", asGo) }

// JSON escapes what encoding/json does not, such as U+009B. The values stay the same.
func JSON(text string) string { return spellOut(text, "\n", asJSON) }

// Cell keeps a spreadsheet from running a user's text in a CSV cell as a formula.
func Cell(cell string) string {
	if strings.IndexAny(cell, "=+-@\t\r") == 0 {
		return "'" + cell
	}
	return cell
}

// Path returns a path as one word of a shell command, which is neither a flag nor a comment.
func Path(path string) string {
	if strings.IndexAny(path, "-#") == 0 {
		path = "./" + path
	}
	return shellquote.Join(path)
}

func spellOut(text, allowed string, spell func(rune) string) string {
	var b strings.Builder
	for _, r := range text {
		// Some scripts and emoji are written with joiners.
		if unicode.IsGraphic(r) || unicode.Is(unicode.Join_Control, r) || strings.ContainsRune(allowed, r) {
			b.WriteRune(r)
		} else {
			b.WriteString(spell(r))
		}
	}
	return b.String()
}

func asGo(r rune) string { return strings.Trim(strconv.QuoteRune(r), "'") }

func asJSON(r rune) (text string) {
	for _, unit := range utf16.AppendRune(nil, r) {
		text += fmt.Sprintf(`\u%04x`, unit)
	}
	return text
}
