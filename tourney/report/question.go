package report

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney/internal/journal"
)

// This file is for the user's own questions: which games to count, and how to group them.

// A soloGame is a row as the solo player saw it.
type soloGame struct {
	key
	player int // the solo player's number
	outcome
}

// distance returns the steps from the solo player's start to the nearest other, were there no walls.
func (g *soloGame) distance(r *row) int {
	own, least := r.locations[g.player], math.MaxInt
	for player, c := range r.locations {
		if player != g.player {
			least = min(least, max(c.X-own.X, own.X-c.X)+max(c.Y-own.Y, own.Y-c.Y))
		}
	}
	return least
}

// fieldName reads the name of a field as flags, JSON or CSV spell it.
func fieldName(text string) string {
	return strings.ReplaceAll(strings.ToLower(strings.TrimSpace(text)), "_", "-")
}

var groupingsByName = map[string]grouping{
	"size": bySize, "depths": byDepths, "solo-depth": bySoloDepth, "coalition-depth": byCoalitionDepth,
	"solo-bot": bySoloDepth, "coalition-bot": byCoalitionDepth,
	"members": byCoalitionSize, "coalition-size": byCoalitionSize, "first": byFirst, "distance": byDistance,
}

func unknownField(flag, name string) error {
	names := strings.Join(slices.Sorted(maps.Keys(groupingsByName)), ", ")
	return journal.RefuseField(flag, "%q is no field; give one of %s", name, names)
}

func parseGrouping(names []string) (all grouping, err error) {
	for _, name := range names {
		g, known := groupingsByName[fieldName(name)]
		if !known {
			return 0, unknownField("by", name)
		}
		all |= g
	}
	return all, nil
}

// A facet names a group of the user's choice. It is apart from a key, which must stay one word.
type facet struct {
	key
	distance int
}

func (g *soloGame) facet(r *row, by grouping) facet {
	f := facet{key: g.only(by)}
	if by&byDistance != 0 {
		f.distance = g.distance(r)
	}
	return f
}

func sortedFacets[V any](m map[facet]V) []facet {
	return slices.SortedFunc(maps.Keys(m), func(a, b facet) int {
		return cmp.Or(a.key.compare(b.key), cmp.Compare(a.distance, b.distance))
	})
}

func (t *tally) facetGroup(f facet) Group {
	g := t.group(f.key)
	g.First = f.first.String()
	g.Distance = f.distance
	return g
}

// A condition picks games. The solo game is nil for one that is kept apart.
type condition func(t *tally, r *row, g *soloGame) bool

func parseConditions(flag string, texts []string) (all []condition, err error) {
	for _, text := range texts {
		name, value, _ := strings.Cut(text, "=")
		if _, known := groupingsByName[fieldName(name)]; !known {
			return nil, unknownField(flag, name)
		}
		c, want := parseCondition(fieldName(name), strings.TrimSpace(value))
		if c == nil {
			return nil, journal.RefuseField(flag, "%q is not allowed; after %s= give %s", text, fieldName(name), want)
		}
		all = append(all, c)
	}
	return all, nil
}

// parseCondition returns nil for a value that it cannot read. It also says what it wants.
func parseCondition(field, value string) (_ condition, want string) {
	const numbers = "numbers or ranges, as in 3 or 2..5 or 1,4.."
	// Blanks part values, so those inside a range such as 3 .. 5 must go first.
	closed := regexp.MustCompile(`\s*\.\.\s*`).ReplaceAllString(strings.ToLower(value), "..")
	words := strings.Fields(strings.ReplaceAll(closed, ",", " "))
	switch field {
	case "members":
		return hasList(words, func(r *row) []int { return r.members }), `a number for each coalition, as in "1 2"`
	case "depths":
		return hasList(words, func(r *row) []int { return r.depths }), `a number for each coalition, as in "5 3"`
	case "solo-bot":
		return hasBot(value, func(g *soloGame) uint16 { return g.soloDepth }), "the name of a bot"
	case "coalition-bot":
		return hasBot(value, func(g *soloGame) uint16 { return g.coalitionDepth }), "the name of a bot"
	case "size":
		return anyOf(words, hasSize), "WxH, or " + numbers
	case "first":
		return anyOf(words, hasFirst), "solo, coalition, or the numbers of players"
	}
	number := map[string]func(*row, *soloGame) int{
		"solo-depth":      func(_ *row, g *soloGame) int { return int(g.soloDepth) },
		"coalition-depth": func(_ *row, g *soloGame) int { return int(g.coalitionDepth) },
		"coalition-size":  func(_ *row, g *soloGame) int { return int(g.coalitionSize) },
		"distance":        func(r *row, g *soloGame) int { return g.distance(r) },
	}[field]
	return anyOf(words, func(word string) condition {
		s, ok := parseSpan(word)
		if !ok {
			return nil
		}
		return func(_ *tally, r *row, g *soloGame) bool { return g != nil && s.has(number(r, g)) }
	}), numbers
}

func anyOf(words []string, parse func(word string) condition) condition {
	var choices []condition
	for _, word := range words {
		choices = append(choices, parse(word))
	}
	if len(choices) == 0 || slices.ContainsFunc(choices, func(c condition) bool { return c == nil }) {
		return nil
	}
	return func(t *tally, r *row, g *soloGame) bool {
		return slices.ContainsFunc(choices, func(c condition) bool { return c(t, r, g) })
	}
}

// A span is the numbers from low to high.
type span struct{ low, high int }

// has is false for the numbers that stand for bots.
func (s span) has(n int) bool { return s.low <= n && n <= s.high && n < firstBot }

// parseSpan reads N or A..B, of which either end may be open.
func parseSpan(word string) (_ span, ok bool) {
	lowText, highText, isRange := strings.Cut(word, "..")
	if !isRange {
		highText = lowText
	}
	low, lowErr := strconv.Atoi(cmp.Or(lowText, "0"))
	high, highErr := strconv.Atoi(cmp.Or(highText, strconv.Itoa(math.MaxInt)))
	return span{low, high}, word != ".." && lowErr == nil && highErr == nil && 0 <= low && low <= high
}

func hasSize(word string) condition {
	if width, height, err := bitboard.ParseSize(word); err == nil {
		return func(_ *tally, r *row, _ *soloGame) bool { return r.width == width && r.height == height }
	}
	if s, ok := parseSpan(word); ok {
		return func(_ *tally, r *row, _ *soloGame) bool { return s.has(r.width) && s.has(r.height) }
	}
	return nil
}

func hasFirst(word string) condition {
	if word == solo.String() || word == coalition.String() {
		return func(_ *tally, _ *row, g *soloGame) bool { return g != nil && g.first.String() == word }
	}
	if s, ok := parseSpan(word); ok {
		return func(_ *tally, r *row, _ *soloGame) bool { return s.has(r.first) }
	}
	return nil
}

func hasList(words []string, of func(*row) []int) condition {
	var list []int
	for _, word := range words {
		n, err := strconv.Atoi(word)
		if err != nil {
			return nil
		}
		list = append(list, n)
	}
	if len(list) < 2 {
		return nil
	}
	return func(_ *tally, r *row, _ *soloGame) bool { return slices.Equal(of(r), list) }
}

func hasBot(name string, of func(*soloGame) uint16) condition {
	if name == "" {
		return nil
	}
	return func(t *tally, _ *row, g *soloGame) bool {
		if g == nil {
			return false
		}
		_, bot := t.player(of(g))
		return bot == name
	}
}

func (t *tally) passes(r *row, g *soloGame) bool {
	for _, c := range t.where {
		if !c(t, r, g) {
			return false
		}
	}
	return true
}
