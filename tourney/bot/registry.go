// Package bot is the registry of bots. It turns a text such as strong:nodes=500 into
// a [Spec], and a spec into a player: a built-in bot, one that the caller has
// registered, or an outside program. Whatever takes a spec takes all three.
package bot

import (
	"fmt"
	"regexp"
	"slices"
	"sync"

	"github.com/tron/tron/tourney/game"
)

// Kind is a sort of bot, such as strong.
type Kind struct {
	Name    string // lower-case letters, digits, - and _
	Options []Option
	Timed   bool // it also takes a time for each move, as in time=20ms
	Draws   bool // it uses its seed

	// Version must change whenever the bot's moves do. A folder keeps it, and does not rate two versions as one.
	Version int

	// New returns a bot for one game. It is called from many goroutines, but never
	// twice at once for one seat. A study repeats only if the bot's moves depend on
	// nothing but the spec, the seed and the game.
	New func(spec Spec, seed uint64, seat *Seat) (game.Bot, error)
}

// Option is a whole number that a spec may set, and a tuner may vary.
type Option struct {
	Name     string
	Min, Max int
	Default  int  // may lie outside the range, to stand for "not given"
	Limit    bool // it says how long to search, so a match's move time does not apply

	usual int      // what a built-in bot takes if the option is not given; for a limit, only if no other is
	words []string // if not nil, a spec has these in place of the numbers
}

const execKind = "exec"

var registry = struct {
	sync.Mutex
	kinds []Kind
}{kinds: []Kind{
	randomKind(),
	wallHuggerKind(),
	paranoidKind(),
	perfectKind(),
	strongKind(),
}}

// Register adds a kind of bot to this process. Like the registries of the standard
// library, it panics if the kind is malformed or its name is taken.
func Register(k Kind) {
	registry.Lock()
	defer registry.Unlock()
	word := regexp.MustCompile(`^[a-z0-9_-]+$`)
	if !word.MatchString(k.Name) || k.New == nil {
		panic(fmt.Sprintf("bot: kind %q needs a New, and a name of lower-case letters, digits, - and _", k.Name))
	}
	if k.Name == execKind || slices.ContainsFunc(registry.kinds, func(other Kind) bool { return other.Name == k.Name }) {
		panic(fmt.Sprintf("bot: the name %q is taken", k.Name))
	}
	taken := map[string]bool{"time": true}
	for _, o := range k.Options {
		if !word.MatchString(o.Name) || taken[o.Name] || o.Min > o.Max {
			panic(fmt.Sprintf("bot: option %q of %s needs a name of its own in lower case, and Min up to Max", o.Name, k.Name))
		}
		taken[o.Name] = true
	}
	k.Options = slices.Clone(k.Options)
	registry.kinds = append(registry.kinds, k)
}

// Names lists the kinds of bots, the built-in ones first.
func Names() (names []string) {
	registry.Lock()
	defer registry.Unlock()
	for _, k := range registry.kinds {
		names = append(names, k.Name)
	}
	return names
}

func lookUp(name string) (Kind, bool) {
	registry.Lock()
	defer registry.Unlock()
	for _, k := range registry.kinds {
		if k.Name == name {
			return k, true
		}
	}
	return Kind{}, false
}
