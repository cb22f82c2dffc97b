// Train makes the strong bot's networks from a seed, by self-play:
//
//	go run ./search/strong/internal/train -out search/strong/internal/learned/networks.bin
//
// The result depends on the seed and the number of generations, and on neither the CPU nor the number of cores.
package main

import (
	"context"
	"flag"
	"log"
	"os"

	"github.com/tron/tron/search/strong/internal/network"
)

func main() {
	log.SetFlags(0)
	c := course{games: [...]int{network.Duel: 40, network.Simultaneous: 120, network.Melee: 64}}
	flag.Uint64Var(&c.seed, "seed", 1, "the seed of all chance")
	flag.IntVar(&c.generations, "generations", 700, "rounds of playing and learning")
	flag.IntVar(&c.workers, "threads", 0, "games played side by side; 0 for the usable cores")
	out := flag.String("out", "", "the file to write")
	flag.Parse()
	if *out == "" || c.generations < 1 || flag.NArg() > 0 {
		log.Fatal("train: give -out FILE, and one generation or more")
	}
	if err := train(c, *out); err != nil {
		log.Fatal("train: ", err)
	}
}

func train(c course, path string) error {
	// A path that cannot be written should fail now, and an old file should last until the new one is ready.
	out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	out.Close()
	networks, err := c.run(context.Background(), os.Stderr)
	if err != nil {
		return err
	}
	file, err := networks.Encode()
	if err != nil {
		return err
	}
	return os.WriteFile(path, file, 0o666)
}
