package analysis

import (
	"encoding/json"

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

func (t turnReport) json() turnJSON {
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

func (m mistake) MarshalJSON() ([]byte, error) {
	j := m.json()
	j.Game, j.Command = m.Game, m.Command
	return json.Marshal(j)
}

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
		*Summary
	}{turns, a.Position.Line().String(), a.seed, a.summary()})
}
