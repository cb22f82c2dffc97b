package analysis

import (
	"fmt"
	"io"
	"strings"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/internal/draw"
	"github.com/tron/tron/internal/printable"
	"github.com/tron/tron/internal/sheet"
	"github.com/tron/tron/search"
	"github.com/tron/tron/search/solve"
)

// meaning says what the values and the losses are under the games' rules.
func (s *Summary) meaning() string {
	text := fmt.Sprintf("A value is the territory that the mover's side can make sure of at depth %d, against all the others together.",
		s.Depth)
	if s.Valuation == search.Margin {
		text = fmt.Sprintf("A value is the margin that the mover's side can make sure of at depth %d", s.Depth)
		text += ": its territory less that of all others."
		text += fmt.Sprintf("\nA win in N moves counts as %d - N, and a loss as N - %[1]d", search.Win)
		text += ", so a move that decides the game outweighs all others."
	}
	text += "\nA loss is the best move's value less that of the move played."
	switch s.Rules {
	case bitboard.CodinGame:
		text += "\nUnder CodinGame's rules no value counts the room that a vanishing trail frees. There are no proofs."
	case bitboard.Challenge2010:
		text += "\nUnder the 2010 rules a move is valued as if the other player saw it before answering, which is the worst case."
		text += " A head-on draw is not seen, and there are no proofs. In each command the mover is player 0."
	}
	return text
}

// remark says in a few words what else is known of a turn.
func (t turnReport) remark() string {
	var parts []string
	if t.Forfeit() {
		parts = append(parts, "forfeit")
	}
	if t.decides() {
		parts = append(parts, fmt.Sprintf("%v %s", t.Played, worth(t.Value-t.Loss)))
	}
	switch {
	case t.ThrowsWin():
		parts = append(parts, fmt.Sprintf("throws away a win, which %v keeps", t.Winning))
	case t.Before == solve.Wins:
		parts = append(parts, "winning")
	case t.Before == solve.Loses:
		parts = append(parts, "losing")
	}
	return strings.Join(parts, "; ")
}

// worth says what a move with some value does, as in "is worth 3" or "wins in 5 moves".
func worth(value int) string {
	if draw.EndsIn(value) != 0 {
		return draw.Worth(value)
	}
	return fmt.Sprint("is worth ", value)
}

// lossOr returns the loss, or for a forfeit, a blank.
func (t turnReport) lossOr(blank any) any {
	if t.Forfeit() {
		return blank
	}
	return t.Loss
}

func writeTable(w io.Writer, t *sheet.Writer) {
	if len(t.Rows) > 0 {
		t.Text(w)
		fmt.Fprintln(w)
	}
}

func (s *Summary) botsTable() *sheet.Writer {
	t := sheet.Titled("Mean loss of a move", "bot", "moves", "mean loss", "thrown wins", "forfeits")
	for _, b := range s.Bots {
		t.Add(b.Name, b.Moves, fmt.Sprintf("%.3f", b.MeanLoss), b.ThrownWins, b.Forfeits)
	}
	return t
}

func mistakesTable(title string, mistakes []mistake) *sheet.Writer {
	t := sheet.Titled(title, "game", "turn", "played", "best", "value", "loss", "proof")
	for _, m := range mistakes {
		t.Add(m.Game, m.Number, m.Played, m.Best, draw.Worth(m.Value), m.lossOr("-"), m.remark())
	}
	return t
}

// WriteText writes each bot's mean loss and its mistakes.
func (s *Summary) WriteText(w io.Writer) {
	writeTable(w, s.botsTable())
	for _, b := range s.Bots {
		writeTable(w, mistakesTable("The worst moves of "+b.Name, b.Worst))
		writeTable(w, mistakesTable("The first wins thrown away by "+b.Name, b.Thrown))
	}
	fmt.Fprintf(w, "%s. %s\n", draw.Counted(s.Games, "game"), s.Meaning)
}

// WriteCSV writes a row for each bot.
func (s *Summary) WriteCSV(w io.Writer) {
	rows := sheet.NewWriter("name", "moves", "mean_loss", "thrown_wins", "forfeits")
	for _, b := range s.Bots {
		rows.Add(printable.Cell(b.Name), b.Moves, fmt.Sprintf("%.6f", b.MeanLoss), b.ThrownWins, b.Forfeits)
	}
	rows.CSV(w)
}

// WriteText writes every turn, each bot's mean loss, and the commands for the largest loss and for each thrown win.
func (a *Analysis) WriteText(w io.Writer) {
	turns := sheet.Titled("Turns", "turn", "mover", "played", "best", "value", "loss", "proof")
	var worst turnReport
	for _, t := range a.Turns {
		turns.Add(t.Number, t.Mover, t.Played, t.Best, draw.Worth(t.Value), t.lossOr("-"), t.remark())
		if t.Loss > worst.Loss {
			worst = t
		}
	}
	writeTable(w, turns)
	s := a.summary()
	writeTable(w, s.botsTable())
	fmt.Fprintln(w, s.Meaning)
	if s.Rules == bitboard.Classic {
		fmt.Fprintln(w, a.proofs())
	}
	if worst.Loss > 0 {
		fmt.Fprintf(w, "The largest loss is %d, by player %d in turn %d:\n  %s\n", worst.Loss, worst.Mover, worst.Number, worst.Command)
	}
	for _, t := range a.Turns {
		if t.ThrowsWin() {
			fmt.Fprintf(w, "Player %d threw away a win in turn %d, which %v keeps:\n  %s\n", t.Mover, t.Number, t.Winning, t.Proof())
		}
	}
}

// proofs says how far back the solver got.
func (a *Analysis) proofs() string {
	for _, t := range a.Turns {
		if t.Before != solve.Unknown {
			return fmt.Sprintf("From turn %d on, the solver has proved whether the mover's side can force a win.", t.Number)
		}
	}
	return "The solver finished no proof, so a win may have been thrown away unmarked."
}

// WriteCSV writes a row for each turn.
func (a *Analysis) WriteCSV(w io.Writer) {
	rows := sheet.NewWriter("turn", "mover", "played", "best", "value", "loss", "wins_before", "wins_after", "bot")
	cell := map[solve.Verdict]string{solve.Wins: "1", solve.Loses: "0"}
	for _, t := range a.Turns {
		rows.Add(t.Number, t.Mover, t.Played, t.Best, t.Value, t.lossOr(""), cell[t.Before], cell[t.After], printable.Cell(a.bot(t.Mover)))
	}
	rows.CSV(w)
}
