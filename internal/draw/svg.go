package draw

import (
	"fmt"
	"io"
	"math/bits"
	"strings"

	"github.com/tron/tron/bitboard"
)

// SVG writes a picture of the game's last position: trails, territories, and a key to the players.
func (r Replay) SVG(w io.Writer) {
	fmt.Fprint(w, `<?xml version="1.0" encoding="UTF-8"?>`+"\n")
	r.board(w)
}

// board writes the svg element of that position. The board is drawn in cells, with
// y from the top, and each part that a replay redraws has a class.
func (r Replay) board(w io.Writer) {
	const margin, keyRow = 24, 20
	p, s := r.Game, r.Game.Setup()
	side := min(max(720/max(s.Width, s.Height), 14), 64)
	keyTop := side*s.Height + 2*margin
	width, height := max(side*s.Width+2*margin, 440), keyTop+keyRow*len(s.Order)+4
	if r.Caption != "" {
		height += keyRow
	}
	fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="A Tron board" width="%d" height="%d" `+
		`viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="12">`+"\n", width, height)
	c := chart{w}
	c.box(0, 0, float64(width), float64(height), chartPaper, "")
	stride := 1 + 17/side
	for x := 0; x < s.Width; x += stride {
		c.text(float64(margin+side*x+side/2), float64(keyTop-margin-2), "middle", chartInk, fmt.Sprint(x))
	}
	for y := 0; y < s.Height; y += stride {
		c.text(margin-5, float64(keyTop-margin-12-side*y-side/2), "end", chartInk, fmt.Sprint(y))
	}
	fmt.Fprintf(w, "\n"+`<g transform="translate(%d %d) scale(%d)">`+"\n", margin, margin-12, side)
	floor(w, p)
	players(w, p, r.Start)
	fmt.Fprint(w, "</g>\n")
	territory := p.Territory()
	for player := range s.Order {
		y := float64(keyTop + keyRow*player)
		c.box(margin, y-6, 12, 12, shade(s.Order[player], 1), "")
		fmt.Fprintf(w, `<text x="%d" y="%.0f" fill="%s">%s: <tspan class="state">%s</tspan></text>`+"\n",
			margin+18, y+4, chartInk, escape(playerName(p, player, r.Names)), state(p.Alive(player), territory[player]))
	}
	if r.Caption != "" {
		c.text(margin, float64(keyTop+keyRow*len(s.Order)), "start", chartInk, r.Caption)
	}
	fmt.Fprint(w, "</svg>\n")
}

func playerName(p *bitboard.Position, player int, names []string) string {
	name := fmt.Sprint("player ", player)
	if player > 9 {
		name += fmt.Sprintf(" (%c)", labels[player])
	}
	name += fmt.Sprint(", coalition ", p.Coalition(player))
	if player < len(names) {
		const most = 24
		bot := []rune(names[player])
		if len(bot) > most {
			bot = append(bot[:most-1], '…')
		}
		name += ", " + string(bot)
	}
	return name
}

// state has a twin in replay.js.
func state(alive bool, territory int) string {
	if !alive {
		return "out"
	}
	return fmt.Sprint("territory ", territory)
}

// floor writes the territories, the walls and the lines of the grid.
func floor(w io.Writer, p *bitboard.Position) {
	s := p.Setup()
	for player, cells := range p.Territories() {
		fmt.Fprintf(w, `<path class="territory" fill="%s" d="%s"/>`+"\n", shade(s.Order[player], 0.25), outline(&cells, s.Height))
	}
	var walls bitboard.Set
	for _, c := range s.Walls {
		walls[c.Y] |= 1 << c.X
	}
	fmt.Fprintf(w, `<path fill="%s" d="%s"/>`+"\n"+`<path stroke="%s" stroke-width="0.03" d="`, wallFill, outline(&walls, s.Height),
		chartRule)
	for x := range s.Width {
		fmt.Fprintf(w, "M%d 0v%d", x, s.Height)
	}
	for y := range s.Height {
		fmt.Fprintf(w, "M0 %dh%d", y, s.Width)
	}
	fmt.Fprintf(w, `"/>`+"\n"+`<rect width="%d" height="%d" fill="none" stroke="%s" stroke-width="0.05"/>`+"\n", s.Width, s.Height,
		wallFill)
}

// outline returns a path round each run of cells.
func outline(cells *bitboard.Set, height int) string {
	var path strings.Builder
	for y, row := range cells[:height] {
		for row != 0 {
			x := bits.TrailingZeros64(row)
			length := bits.TrailingZeros64(^(row >> x))
			fmt.Fprintf(&path, "M%d %dh%dv1h-%[3]dz", x, height-1-y, length)
			row &= row + 1<<x
		}
	}
	return path.String()
}

// steps holds each move as part of a path.
var steps = [...]string{bitboard.Up: "v-1", bitboard.Right: "h1", bitboard.Down: "v1", bitboard.Left: "h-1", bitboard.Out: ""}

// walks returns each player's steps in the first turns of a game.
func walks(p *bitboard.Position, turns int) [][]byte {
	paths := make([][]byte, len(p.Setup().Order))
	for i := range turns {
		player, m := p.Turn(i)
		paths[player] = append(paths[player], steps[m]...)
	}
	return paths
}

// players writes the trails, with their first turns pale, and then the heads above them.
func players(w io.Writer, p *bitboard.Position, paleTurns int) {
	s, paths, pale := p.Setup(), walks(p, p.Turns()), walks(p, paleTurns)
	hidden := func(player int) string {
		if onBoard(p, player) {
			return ""
		}
		return ` display="none"`
	}
	fmt.Fprint(w, `<g transform="translate(.5 .5)">`+"\n")
	for player, start := range s.Starts {
		colour, x, y := shade(s.Order[player], 1), start.X, s.Height-1-start.Y
		fmt.Fprintf(w, `<g class="trail"%s><path fill="none" stroke="%s" stroke-width="0.42" stroke-linecap="round" `+
			`stroke-linejoin="round" d="M%d %d%s"/>`, hidden(player), colour, x, y, paths[player])
		if pale[player] != nil {
			fmt.Fprintf(w, `<path class="played" fill="none" stroke="%s" stroke-width="0.3" stroke-linecap="round" `+
				`stroke-linejoin="round" d="M%d %d%s"/>`, shade(s.Order[player], 0.3), x, y, pale[player])
		}
		fmt.Fprintf(w, `<circle cx="%d" cy="%d" r="0.24" fill="%s" stroke="%s" stroke-width="0.14"/></g>`+"\n", x, y, chartPaper, colour)
	}
	for player, coalition := range s.Order {
		dashes := "none"
		if !p.Alive(player) {
			dashes = "0.12 0.1"
		}
		fmt.Fprintf(w, `<g class="head"%s transform="translate(%d %d)" stroke-dasharray="%s"><circle r="0.43" fill="%s" stroke="%s" `+
			`stroke-width="0.07"/>`+
			`<text transform="scale(0.05)" y="4.3" text-anchor="middle" font-weight="bold">%c</text></g>`+"\n",
			hidden(player), p.Head(player).X, s.Height-1-p.Head(player).Y, dashes, shade(coalition, 0.7), chartInk, labels[player])
	}
	fmt.Fprint(w, "</g>\n")
}
