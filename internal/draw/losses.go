package draw

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
)

//go:embed losses.js
var lossScript string

// Loss is what an analysis says of one turn.
type Loss struct {
	Cells   int
	Marked  bool // it decided the game, whatever its size
	Text    string
	Command string // that searches the position before it
}

// lossChart draws a bar for each turn in its mover's colour. A click on one, or on the
// button of one of the worst, shows the position in which that move was chosen.
func (r Replay) lossChart(w io.Writer) {
	const width, height = 680.0, 100.0
	turns, most := len(r.Losses), 5
	for _, l := range r.Losses {
		most = max(most, l.Cells)
	}
	title := "The loss of each move. ▼ marks a forfeit, or a move that decides the game. Click for the position"
	c := beginChart(w, title, chartLeft+width+chartRight, chartTop+height+chartBottom/2)
	y := c.yScale("cells", float64(most), width, height, cellsLabel)
	pitch := width / float64(max(turns, 1))
	stride := int(roundStep(max(float64(turns)/10, 1)))
	for i, l := range r.Losses {
		mover, _ := r.Game.Turn(i)
		left, top := chartLeft+pitch*float64(i), y(float64(l.Cells))
		if l.Cells > 0 {
			c.box(left+pitch/10, top, max(pitch*0.8, 1), y(0)-top, shade(r.Game.Coalition(mover), 1), "")
		}
		if l.Marked {
			c.text(left+pitch/2, top-7, "middle", chartInk, "▼")
		}
		if (i+1)%stride == 0 {
			c.text(left+pitch/2, y(0)+12, "middle", chartInk, fmt.Sprint(i+1))
		}
	}
	// Over the bars lies a picture whose unit is a turn, with a clear column to click for each.
	fmt.Fprintf(w, `<svg id="losses" x="%g" y="%g" width="%g" height="%g" viewBox="0 0 %d 1" `+
		`preserveAspectRatio="none" fill="transparent">`, chartLeft, chartTop, width, height, max(turns, 1))
	fmt.Fprintf(w, `<rect id="chosen" width="1" height="1" stroke="%s" vector-effect="non-scaling-stroke"/>`, chartInk)
	for i, l := range r.Losses {
		fmt.Fprintf(w, `<rect data-turn="%d" x="%[1]d" width="1" height="1"><title>%s</title></rect>`, i, escape(l.Text))
	}
	fmt.Fprint(w, "</svg>")
	c.end()
	r.worstButtons(w)
	fmt.Fprint(w, `<p id="verdict" aria-live="polite"></p><p id="command" class="command"></p>`)
}

// worstButtons gives the marked turns and the largest losses a target that suits a keyboard and a long game.
func (r Replay) worstButtons(w io.Writer) {
	const most = 6
	var marked, others []int
	for i, l := range r.Losses {
		if l.Marked {
			marked = append(marked, i)
		} else if l.Cells > 0 {
			others = append(others, i)
		}
	}
	slices.SortStableFunc(others, func(a, b int) int { return cmp.Compare(r.Losses[b].Cells, r.Losses[a].Cells) })
	worst := slices.Concat(marked[:min(len(marked), most/2)], others)
	fmt.Fprint(w, `<p id="worst">`)
	for _, i := range worst[:min(len(worst), most)] {
		label := fmt.Sprintf("turn %d: %d", i+1, r.Losses[i].Cells)
		if r.Losses[i].Marked {
			label = fmt.Sprint("▼ turn ", i+1)
		}
		fmt.Fprintf(w, `<button data-turn="%d" title="%s">%s</button>`, i, escape(r.Losses[i].Text), label)
	}
	fmt.Fprint(w, "</p>\n")
}

// lossScript writes the texts and their script. A turn's command is mostly the start of a
// later one, and is kept as such, so that the page grows no faster than the game.
func (r Replay) lossScript(w io.Writer) {
	type turn struct {
		Text    string `json:"text"`
		Command int    `json:"command"`
		Length  int    `json:"length"`
	}
	var commands []string
	turns := make([]turn, len(r.Losses))
	for i, l := range slices.Backward(r.Losses) {
		longer := slices.IndexFunc(commands, func(command string) bool { return strings.HasPrefix(command, l.Command) })
		if longer < 0 {
			longer = len(commands)
			commands = append(commands, l.Command)
		}
		turns[i] = turn{l.Text, longer, len(l.Command)}
	}
	text, _ := json.Marshal(map[string]any{"turns": turns, "commands": commands}) // It escapes < and >.
	fmt.Fprintf(w, "<script>\nconst analysis = %s;\n%s</script>\n", text, lossScript)
}
