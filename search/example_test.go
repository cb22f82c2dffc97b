package search_test

import (
	"context"
	"fmt"
	"log"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

func Example() {
	p, err := bitboard.NewPosition(bitboard.Setup{
		Width: 5, Height: 5,
		Order:  []int{0, 1},
		Starts: []bitboard.Cell{{X: 2, Y: 1}, {X: 0, Y: 0}},
	})
	if err != nil {
		log.Fatal(err)
	}
	engine, err := search.New(search.DefaultOptions())
	if err != nil {
		log.Fatal(err)
	}
	result, err := engine.Search(context.Background(), p, search.Query{Depth: 2, AllMoves: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Best, result.Value, result.MoveValues)
	// Output: L 16 map[U:15 R:12 D:10 L:16]
}
