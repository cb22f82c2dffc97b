package analysis

import (
	"cmp"
	"fmt"
	"io"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/internal/draw"
)

// WriteHTML writes a replay with the losses on it, as one page that needs no other file.
func (a *Analysis) WriteHTML(w io.Writer) {
	s := a.summary()
	r := draw.Replay{Title: "Analysis", Game: a.Position, Names: a.bots, Notes: []string{s.Meaning}}
	if a.Number > 0 {
		r.Title = fmt.Sprint("Analysis of game ", a.Number)
	}
	if s.Rules == bitboard.Classic {
		r.Notes = append(r.Notes, a.proofs())
	}
	for _, t := range a.Turns {
		command := cmp.Or(t.Proof(), t.Command)
		loss := draw.Loss{Cells: t.Loss, Marked: t.ThrowsWin() || t.Forfeit(), Text: t.sentence(), Command: command}
		if t.decides() {
			loss.Cells, loss.Marked = 0, true
		}
		r.Losses = append(r.Losses, loss)
	}
	r.Page(w)
}

func (t turnReport) sentence() string {
	text := fmt.Sprintf("In turn %d, player %d ", t.Number, t.Mover)
	switch {
	case t.Forfeit():
		text += fmt.Sprintf("goes out, though %v %s", t.Best, worth(t.Value))
	case t.Played == bitboard.Out:
		text += "is shut in"
	case t.Loss > 0:
		text += fmt.Sprintf("plays %v and loses %d: %v %s", t.Played, t.Loss, t.Best, worth(t.Value))
	default:
		text += fmt.Sprintf("plays %v, which %s and is as good as any", t.Played, worth(t.Value))
	}
	if remark := t.remark(); remark != "" {
		text += " (" + remark + ")"
	}
	return text + "."
}

// WriteHTML writes the tables as one page that needs no other file. Each mistake has the command that shows it.
func (s *Summary) WriteHTML(w io.Writer) {
	p := draw.BeginPage(w, "Analysis of "+draw.Counted(s.Games, "game"))
	p.Element("p", s.Meaning)
	p.Table(s.botsTable(), true)
	for _, b := range s.Bots {
		p.Element("h2", b.Name)
		writeMistakes(p, "Its worst moves", b.Worst)
		writeMistakes(p, "The first wins that it threw away", b.Thrown)
	}
	p.End()
}

func writeMistakes(p draw.Page, title string, mistakes []mistake) {
	if len(mistakes) > 0 {
		p.Element("h3", title)
	}
	for _, m := range mistakes {
		p.Element("p", fmt.Sprintf("Game %d. %s", m.Game, m.sentence()))
		p.Element(`p class="command"`, cmp.Or(m.Proof(), m.Command))
	}
}
