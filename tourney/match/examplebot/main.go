// Examplebot is a bot written in Go. It takes the move that gives it the most
// territory at once. Its argument names the rules:
//
//	go build ./tourney/match/examplebot
//	tron match --rules codingame --bot 'exec:./examplebot codingame' --bot wall-hugger
package main

import (
	"context"
	"log"
	"os"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney/match"
)

type greedy struct{}

func (greedy) Move(_ context.Context, p *bitboard.Position) (best bitboard.Move, _ error) {
	me, most := p.Mover(), -1
	for m := range p.Moves().All() {
		p.Make(m)
		if cells := p.Territory()[me]; cells > most {
			best, most = m, cells
		}
		p.Unmake()
	}
	return best, nil
}

func main() {
	rules, err := bitboard.ParseRules(append(os.Args, "classic")[1])
	if err == nil {
		err = match.Serve(context.Background(), rules, greedy{}, os.Stdin, os.Stdout)
	}
	if err != nil {
		log.Fatal(err)
	}
}
