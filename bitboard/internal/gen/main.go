// Gen writes the flood and race functions of package bitboard in AVX-512, AVX2 and
// NEON assembly. Run it with go generate in that package.
//
// It is a module of its own, so that users of the engine do not depend on avo.
package main

import (
	"flag"
	"log"
	"os"
	"path/filepath"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
)

// The shapes must match vectorPackings in package bitboard.
var files = map[string][]shape{
	"flood_avx512_amd64.s": {
		{avx512: true, laneBits: 16, vectorBytes: 32, vectors: 1},
		{avx512: true, laneBits: 32, vectorBytes: 64, vectors: 2},
		{avx512: true, laneBits: 64, vectorBytes: 64, vectors: 6},
		{avx512: true, laneBits: 64, vectorBytes: 64, vectors: 8},
	},
	"flood_avx2_amd64.s": {
		{laneBits: 16, vectorBytes: 32, vectors: 1},
		{laneBits: 32, vectorBytes: 32, vectors: 3},
		{laneBits: 32, vectorBytes: 32, vectors: 4},
		{laneBits: 64, vectorBytes: 32, vectors: 10},
		{laneBits: 64, vectorBytes: 32, vectors: 13},
		{laneBits: 64, vectorBytes: 32, vectors: 16},
	},
}

func main() {
	dir := flag.String("dir", ".", "the folder of package bitboard")
	flag.Parse()
	for name, shapes := range files {
		if err := write(filepath.Join(*dir, name), shapes); err != nil {
			log.Fatalf("%s: %v", name, err)
		}
	}
	if err := writeNEON(filepath.Join(*dir, "flood_neon_arm64.s")); err != nil {
		log.Fatal(err)
	}
}

func write(path string, shapes []shape) error {
	ctx := build.NewContext()
	ctx.ConstraintExpr("!purego")
	for _, s := range shapes {
		(&flood{emitter: emitter{Context: ctx, shape: s}}).function()
		(&emitter{Context: ctx, shape: s}).race()
	}
	file, err := ctx.Result()
	if err != nil {
		return err
	}
	file.Includes = append(file.Includes, "go_asm.h")
	if err := pass.Compile.Execute(file); err != nil {
		return err
	}
	text, err := printer.NewGoAsm(printer.Config{Name: "internal/gen"}).Print(file)
	if err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o666)
}
