package rgb_test

import (
	"context"
	"fmt"
	"log"

	"github.com/tron/tron/tourney/rgb"
)

// A new program that keeps the whole history: it plays what its opponent played
// half as many rounds into the game.
func Example() {
	echo := rgb.Program{Name: "Slow echo", New: func() rgb.Player {
		var history []rgb.Colour
		return func(v *rgb.View) rgb.Colour {
			if v.Round == 0 {
				return rgb.Green
			}
			history = append(history, v.Other.Last)
			return history[len(history)/2]
		}
	}}

	tournament := rgb.Tournament{Programs: append(rgb.Programs()[1:3], echo), MinRounds: 100, MaxRounds: 100}
	result, err := tournament.Run(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range result.Standings {
		fmt.Println(s.Name, s.Score.Value())
	}
	// Output:
	// Evil 201
	// Slow echo 149.5
	// Friendly 100
}
