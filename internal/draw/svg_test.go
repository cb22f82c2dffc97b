package draw

import (
	"bytes"
	"encoding/xml"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tron/tron/bitboard"
)

func randomGame(t *testing.T, template bitboard.Template) *bitboard.Position {
	s, _ := template.Setup(1)
	p, err := bitboard.NewPosition(s)
	if err != nil {
		t.Fatal(err)
	}
	for random := rand.New(rand.NewPCG(1, 2)); !p.Over(); {
		moves := append(slices.Collect(p.Moves().All()), bitboard.Out)
		p.Make(moves[random.IntN(max(len(moves)-1, 1))])
	}
	return p
}

func TestSVGIsXMLAndNamesStayText(t *testing.T) {
	var out bytes.Buffer
	Replay{Game: randomGame(t, bitboard.Template{}), Names: []string{"</text><a>&\x00\xff\"", "b"}}.SVG(&out)
	var picture struct {
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal(out.Bytes(), &picture); err != nil || !strings.Contains(strings.Join(picture.Texts, ""), "</text><a>& \ufffd\"") {
		t.Errorf("error %v, texts %q", err, picture.Texts)
	}
}

func TestOutlineReachesBothEdges(t *testing.T) {
	if got := outline(&bitboard.Set{1<<64 - 1, 0b110 | 1<<63}, 2); got != "M0 1h64v1h-64zM1 0h2v1h-2zM63 0h1v1h-1z" {
		t.Error(got)
	}
}

func TestFramesAddUpToTheTerritories(t *testing.T) {
	end := randomGame(t, bitboard.Template{Rules: bitboard.CodinGame, Members: []int{1, 1, 1}})
	data, _, _ := Replay{Game: end}.frames()
	p, line := Rewind(end)
	owners := map[int]int{}
	for turn, f := range data.Frames {
		for pair := range slices.Chunk(f.Owners, 2) {
			owners[pair[0]] = pair[1]
		}
		got := make([]bitboard.Set, 3)
		for cell, owner := range owners {
			if owner >= 0 {
				got[owner][19-cell/30] |= 1 << (cell % 30)
			}
		}
		if !slices.Equal(got, p.Territories()) {
			t.Fatalf("turn %d differs", turn)
		}
		if turn < len(line) {
			p.Make(line[turn])
		}
	}
}
