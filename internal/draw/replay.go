package draw

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"math/bits"

	"github.com/tron/tron/bitboard"
)

//go:embed replay.js
var replayScript string

// Replay is a game, and what its page says about it.
type Replay struct {
	Title  string
	Game   *bitboard.Position // at its end
	Names  []string           // of each player's bot; may be nil
	Values map[int]int        // what the mover's search found, by turn; may be nil
	Losses []Loss             // of each turn, from an analysis; may be nil
	Notes  []string

	// These are for a game that ends with the main line of a search.
	Start   int       // the turns before the line, whose trails are pale
	Caption string    // under the board
	Depths  []Finding // rising
	For     int       // the coalition whose values those are
}

// replayData is what the page's script reads. It knows no rules: each frame says
// what has changed.
type replayData struct {
	Width    int      `json:"width"`
	Vanishes bool     `json:"vanishes"` // an eliminated player's trail
	Starts   [][2]int `json:"starts"`   // with y from the top
	First    int      `json:"first"`    // the turn that the page goes back to
	Frames   []frame  `json:"frames"`   // the start, and one after each turn
}

type frame struct {
	Player int    `json:"player"`
	Move   string `json:"move"`
	Out    uint32 `json:"out"`    // the eliminated, a bit each
	Owners []int  `json:"owners"` // pairs of a cell, counted from the top left, and its new owner or -1
	Value  *int   `json:"value,omitempty"`
	Ending string `json:"ending,omitempty"` // in place of a value that is decided
}

// Rewind returns a game at its start, and its moves.
func Rewind(game *bitboard.Position) (*bitboard.Position, bitboard.Line) {
	p := game.Clone()
	for p.Turns() > 0 {
		p.Unmake()
	}
	return p, game.Line()
}

// Page writes one HTML page that needs no other file.
func (r Replay) Page(w io.Writer) {
	p, s := BeginPage(w, r.Title), r.Game.Setup()
	fmt.Fprint(w, `<div class="controls"><button id="first" title="Home">Start</button><button id="back" title="Left arrow">Back</button>`+
		`<button id="play" title="Space">Play</button><button id="next" title="Right arrow">Next</button><button id="last" `+
		`title="End">End</button>`+
		`<input id="turn" type="range" aria-label="Turn" min="0"><label><input id="overlay" type="checkbox" checked> Territory</label>`+
		`</div>`+
		`<p id="status" aria-live="polite"></p>`)
	if r.Losses != nil {
		r.lossChart(w)
	}
	fmt.Fprint(w, `<div id="board">`)
	r.board(w)
	fmt.Fprint(w, "</div>\n")
	data, territory, searched := r.frames()
	if r.Depths != nil {
		depthChart(w, r.Depths, r.For)
		table := DepthTable(r.Depths)
		table.Title = "Figures by depth"
		p.Table(table, false)
	}
	valueChart(w, s.Coalitions(), territory, searched)
	for _, note := range r.Notes {
		p.Element(`p class="note"`, note)
	}
	text, _ := json.Marshal(data) // numbers and letters only
	fmt.Fprintf(w, "<script>\nconst game = %s;\n%s</script>\n", text, replayScript)
	if r.Losses != nil {
		r.lossScript(w)
	}
	p.End()
}

// frames plays the game again. It also returns, for each coalition, its territory
// in every frame and the values that its searches found.
func (r Replay) frames() (data replayData, territory, searched [][]point) {
	p, line := Rewind(r.Game)
	s := p.Setup()
	data = replayData{Width: s.Width, First: r.Start, Vanishes: s.Rules == bitboard.CodinGame}
	for _, c := range s.Starts {
		data.Starts = append(data.Starts, [2]int{c.X, s.Height - 1 - c.Y})
	}
	territory, searched = make([][]point, s.Coalitions()), make([][]point, s.Coalitions())
	before := make([]bitboard.Set, len(s.Order))
	for turn, f := 0, (frame{}); ; turn++ {
		after := p.Territories()
		f.Owners = changes(before, after, s.Width, s.Height)
		for coalition := range territory {
			territory[coalition] = append(territory[coalition], point{turn: turn})
		}
		for player, coalition := range s.Order {
			territory[coalition][turn].cells += after[player].Count()
			if !p.Alive(player) {
				f.Out |= 1 << player
			}
		}
		data.Frames = append(data.Frames, f)
		if turn == len(line) {
			return data, territory, searched
		}
		player, m := r.Game.Turn(turn)
		before, f = after, frame{Player: player, Move: m.String()}
		if value, ok := r.Values[turn]; ok && EndsIn(value) != 0 {
			f.Ending = Worth(value)
		} else if ok {
			f.Value = &value
			searched[s.Order[player]] = append(searched[s.Order[player]], point{turn + 1, value})
		}
		p.Make(m)
	}
}

// changes lists the cells whose owner differs, as frame.Owners does.
func changes(before, after []bitboard.Set, width, height int) []int {
	list := []int{}
	add := func(row uint64, y, owner int) {
		for ; row != 0; row &= row - 1 {
			list = append(list, (height-1-y)*width+bits.TrailingZeros64(row), owner)
		}
	}
	for y := range height {
		var was, is uint64
		for player := range after {
			was, is = was|before[player][y], is|after[player][y]
			add(after[player][y]&^before[player][y], y, player)
		}
		add(was&^is, y, -1)
	}
	return list
}
