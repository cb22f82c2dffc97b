package cli

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// This file keeps users' text from driving the terminal. Every table, notice, error
// and JSON text goes through it, so no command has to think of that.

// Printable spells out whatever in a user's text could steer a terminal or turn the
// text round, as in \x1b.
func Printable(text string) string {
	return spellOut(text, "", asGo)
}

// printableLines is [Printable] for a message of several lines.
func printableLines(text string) string { return spellOut(text, "\n\t", asGo) }

// printableJSON escapes what encoding/json does not, such as U+009B. The values stay the same.
func printableJSON(text string) string { return spellOut(text, "\n", asJSON) }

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
