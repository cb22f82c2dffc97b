package game_test

import (
	"context"
	"fmt"
	"log"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney/game"
)

// firstMove is a bot that plays the first move that it has.
type firstMove struct{}

func (firstMove) Move(_ context.Context, p *bitboard.Position) (bitboard.Move, error) {
	return p.Moves().First(), nil
}

func ExamplePlay() {
	setup, err := (&bitboard.Template{Width: 5, Height: 5, Members: []int{1, 1}}).Setup(0)
	if err != nil {
		log.Fatal(err)
	}
	p, _ := bitboard.NewPosition(setup)
	engine, _ := search.New(search.Options{})
	bots := []game.Bot{firstMove{}, &game.Paranoid{Engine: engine}}
	if err := game.Play(context.Background(), p, bots, nil); err != nil {
		log.Fatal(err)
	}
	winner, _ := p.Winner()
	fmt.Println("coalition", winner, "wins")
	// Output: coalition 1 wins
}

func ExampleRecord() {
	setup, _ := new(bitboard.Template).Setup(0)
	p, _ := bitboard.NewPosition(setup)
	engine, _ := search.New(search.Options{})
	bot := game.Paranoid{Engine: engine, Depths: []int{5, 3}}
	if err := bot.Play(context.Background(), p, nil); err != nil {
		log.Fatal(err)
	}
	var record game.Record
	record.Set(p, bot.Depths)
	fmt.Println(record.Row())
	// Output: 7,1,37,0,3,2,[0;0] [6;2] [2;6],1 2,5 3
}
