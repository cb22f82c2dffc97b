package search

import "github.com/tron/tron/search/internal/prover"

// Off, as a depth in a [Tuning], switches a technique off.
const Off = prover.Off

// Tuning says where each technique applies. It has a field for each of [Techniques], such
// as PlanDepth: the least number of moves left to search at which the technique does.
// That is 0 for the default, or [Off].
type Tuning = prover.Tuning

// A Technique is one knob of a [Tuning]. Its flag is its name with "-depth".
type Technique struct {
	Name    string
	Usage   string // what it does
	Default int
	Depth   func(*Tuning) *int
	Counter string             // what Fired counts
	Fired   func(Stats) uint64 // nil for a technique that only changes the order of the work
}

// Techniques lists the knobs of the search. The flags, the tunings that a verification
// draws and the counts that it demands all come from this table. Do not change it.
var Techniques = []Technique{
	{
		Name: "table", Usage: "use the table", Default: 10, Depth: func(t *Tuning) *int { return &t.TableDepth },
		Counter: "table cuts", Fired: func(s Stats) uint64 { return s.TableCuts },
	},
	{
		Name: "plan", Usage: "cut by a plan that beats every reply", Default: 1, Depth: func(t *Tuning) *int { return &t.PlanDepth },
		Counter: "plan cuts", Fired: func(s Stats) uint64 { return s.PlanCuts },
	},
	{
		Name: "roam", Usage: "let one player of a side roam", Default: 6, Depth: func(t *Tuning) *int { return &t.RoamDepth },
		Counter: "roam cuts", Fired: func(s Stats) uint64 { return s.RoamCuts },
	},
	{
		Name: "ghost", Usage: "merge the losers' lines by their heads", Default: 6, Depth: func(t *Tuning) *int { return &t.GhostDepth },
		Counter: "ghost cuts", Fired: func(s Stats) uint64 { return s.GhostCuts },
	},
	{
		Name: "split", Usage: "share moves between threads", Default: prover.DefaultSplitDepth,
		Depth:   func(t *Tuning) *int { return &t.SplitDepth },
		Counter: "splits", Fired: func(s Stats) uint64 { return s.Splits },
	},
	{Name: "counter", Usage: "try countermoves first", Default: 1, Depth: func(t *Tuning) *int { return &t.CounterDepth }},
	{Name: "deepen", Usage: "search shallower depths first", Default: 8, Depth: func(t *Tuning) *int { return &t.DeepenDepth }},
	{Name: "guess", Usage: "guess the value from the last best line", Default: 16, Depth: func(t *Tuning) *int { return &t.GuessDepth }},
}
