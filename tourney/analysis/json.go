package analysis

import (
	"encoding/json"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/solve"
)

type turnJSON struct {
	Game       uint64 `json:"game,omitzero"`
	Turn       int    `json:"turn"`
	Mover      int    `json:"mover"`
	Played     string `json:"played"`
	Best       string `json:"best"`
	Value      int    `json:"value"`
	Loss       any    `json:"loss"`
	WinsBefore *bool  `json:"wins_before"`
	WinsAfter  *bool  `json:"wins_after"`
	ThrowsWin  bool   `json:"throws_win"`
	Winning    string `json:"winning,omitzero"`
	Command    string `json:"command,omitzero"`
	Proof      string `json:"proof_command,omitzero"`
}

func (t Turn) json() turnJSON {
	wins := map[solve.Verdict]*bool{solve.Wins: new(true), solve.Loses: new(false)}
	j := turnJSON{
		Turn: t.Number, Mover: t.Mover, Played: t.Played.String(), Best: t.Best.String(), Value: t.Value, Loss: t.lossOr(nil),
		WinsBefore: wins[t.Before], WinsAfter: wins[t.After], ThrowsWin: t.ThrowsWin(), Proof: t.Proof(),
	}
	if t.ThrowsWin() {
		j.Winning = t.Winning.String()
	}
	return j
}

func mistakesJSON(mistakes []mistake) []turnJSON {
	list := []turnJSON{}
	for _, m := range mistakes {
		j := m.json()
		j.Game = m.Game
		j.Command = m.Command
		list = append(list, j)
	}
	return list
}

type botJSON struct {
	Name       string     `json:"name"`
	Moves      uint64     `json:"moves"`
	MeanLoss   float64    `json:"mean_loss"`
	ThrownWins uint64     `json:"thrown_wins"`
	Forfeits   uint64     `json:"forfeits"`
	Worst      []turnJSON `json:"worst"`
	Thrown     []turnJSON `json:"thrown"`
}

type summaryJSON struct {
	Games   uint64         `json:"games"`
	Depth   int            `json:"depth"`
	Rules   bitboard.Rules `json:"rules"`
	Meaning string         `json:"meaning"`
	Bots    []botJSON      `json:"bots"`
}

func (s *Summary) json() summaryJSON {
	j := summaryJSON{s.Games, s.Depth, s.Rules, s.meaning(), []botJSON{}}
	for _, b := range s.Bots {
		worst, thrown := mistakesJSON(b.Worst), mistakesJSON(b.Thrown)
		j.Bots = append(j.Bots, botJSON{b.Name, b.Moves, b.MeanLoss(), b.ThrownWins, b.Forfeits, worst, thrown})
	}
	return j
}

// MarshalJSON writes the summary as tron analyze does.
func (s *Summary) MarshalJSON() ([]byte, error) { return json.Marshal(s.json()) }

// MarshalJSON writes the analysis as tron analyze does.
func (a *Analysis) MarshalJSON() ([]byte, error) {
	turns := []turnJSON{}
	for _, t := range a.Turns {
		turns = append(turns, t.json())
	}
	return json.Marshal(struct {
		Turns []turnJSON `json:"turns"`
		Moves string     `json:"moves"`
		Seed  *uint64    `json:"seed,omitempty"`
		summaryJSON
	}{turns, a.Position.Line().String(), a.seed, a.summary().json()})
}
