package bitboard_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/tron/tron/bitboard"
)

func Example() {
	template := bitboard.Template{Width: 5, Height: 5, Members: []int{1, 1}}
	setup, err := template.Setup(0)
	if err != nil {
		log.Fatal(err)
	}
	p, err := bitboard.NewPosition(setup)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("starts:", setup.Starts)
	for m := range p.Moves().All() {
		p.Make(m)
		fmt.Println(m, "gives territories", p.Territory())
		p.Unmake()
	}
	// Output:
	// starts: [0,0 4,4]
	// U gives territories [12 10]
	// R gives territories [12 10]
}

func ExampleReadMap() {
	m, err := bitboard.ReadMap(strings.NewReader("4 2\n1 # \n   2\n"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("walls", m.Walls, "starts", m.Starts)
	// Output: walls [2,1] starts [0,1 3,0]
}
