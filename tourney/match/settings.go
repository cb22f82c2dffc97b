package match

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"github.com/tron/tron/bitboard"
)

// settings are a study as its folder keeps it.
type settings struct {
	Study
	Maps []storedMap `json:"maps,omitempty"`
}

// A storedMap may take its walls from an earlier one, for a book has many starts on one grid.
type storedMap struct {
	bitboard.Map
	WallsOf *int `json:"walls_of,omitempty"`
}

func (s settings) plan() (*plan, error) {
	for i, m := range s.Maps {
		if m.WallsOf != nil && 0 <= *m.WallsOf && *m.WallsOf < i {
			m.Walls = s.Maps[*m.WallsOf].Walls
		}
		s.Study.Maps = append(s.Study.Maps, m.Map)
	}
	return s.Study.plan()
}

// settingsIn returns the settings for a run in a folder. If that holds the same match in
// another spelling, they are the folder's, and the bots take the names that they have there.
func (p *plan) settingsIn(dir string) ([]byte, error) {
	stored, m, err := open(dir)
	if err == nil && dir != "" && reflect.DeepEqual(stored.meaning(), p.meaning()) && p.bots.Adopt(stored.bots) {
		return m.Settings, nil
	}
	s := settings{Study: p.Study}
	for i, m := range p.Maps {
		s.Maps = append(s.Maps, storedMap{Map: m})
		if p.grids[i] != i && len(m.Walls) > 0 {
			s.Maps[i].Walls, s.Maps[i].WallsOf = nil, &p.grids[i]
		}
	}
	return json.Marshal(s)
}

// meaning returns all but the bots that decides the games and their verdict, with the defaults filled in.
func (p *plan) meaning() []any {
	var tuning bytes.Buffer
	_ = json.Compact(&tuning, p.Tuning) // It fails only where there is none.
	all := []any{p.Rules, p.pairings, tuning.String()}
	if p.Tuning != nil && strings.Contains(p.Bots[0], "{") { // The meaning of a spec leaves its placeholders out.
		all = append(all, p.Bots)
	}
	if t := p.SPRT; t != nil {
		lower, upper := t.Bounds()
		all = append(all, t.Elo0, t.Elo1, t.Logistic, lower, upper)
	}
	for i, m := range p.maps {
		all = append(all, p.grids[i], fmt.Sprint(m.Starts))
		if p.grids[i] == i {
			all = append(all, gridOf(m))
		}
	}
	return all
}

// A grid is the same for maps with the same size and walls.
type grid struct {
	width, height int
	walls         bitboard.Set
}

// gridOf takes a map that has been checked.
func gridOf(m bitboard.Map) grid {
	g := grid{width: m.Width, height: m.Height}
	for _, c := range m.Walls {
		g.walls[c.Y] |= 1 << c.X
	}
	return g
}
