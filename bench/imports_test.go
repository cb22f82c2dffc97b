package bench

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/tron/tron/"

// A package may import its own room, and the rooms of the floors before its own. A
// room is one folder, or with a final slash a folder and all below it.
var floors = [][]string{
	{"bitboard/"},
	{"search/"},
	{"internal/process", "internal/"},
	{"tourney", "tourney/game", "tourney/positions", "tourney/stats"},
	{"tourney/internal/journal"},
	{"tourney/internal/program"},
	{"tourney/bot"},
	{"tourney/internal/roster"},
	{"tourney/census", "tourney/deep/", "tourney/match/", "tourney/rgb", "tourney/sweep"},
	{"tourney/folder", "tourney/tuning"},
	{"tourney/analysis", "tourney/report"},
	{"bench/", "search/strong/internal/train"},
	{"cmd/"},
}

// These import nothing of ours.
var islands = []string{"bench/reference", "bench/internal/plain", "tourney"}

func roomOf(dir string) (room string, floor int) {
	for floor, rooms := range slices.Backward(floors) {
		for _, room := range rooms {
			if dir == room || strings.HasSuffix(room, "/") && strings.HasPrefix(dir+"/", room) {
				return room, floor
			}
		}
	}
	return "", -1
}

// sources returns the text of every Go file but the tests, by its path in the project.
func sources(t *testing.T) map[string]string {
	project, texts := os.DirFS(".."), map[string]string{}
	err := fs.WalkDir(project, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		text, err := fs.ReadFile(project, name)
		texts[name] = string(text)
		return err
	})
	if err != nil || len(texts) == 0 {
		t.Fatalf("%d files, error %v", len(texts), err)
	}
	return texts
}

func mayImport(dir, imported string) bool {
	room, floor := roomOf(dir)
	if other, ours := strings.CutPrefix(imported, module); ours {
		otherRoom, otherFloor := roomOf(other)
		return !slices.Contains(islands, dir) && (otherRoom == room || otherFloor < floor)
	}
	switch {
	case strings.HasPrefix(imported, "github.com/spf13/"): // Only commands know flags.
		return room == "cmd/"
	case imported == "os/exec":
		return slices.Contains([]string{"internal/process", "tourney/internal/roster", "bench/", "cmd/"}, room)
	}
	return true
}

func TestImportsRunOneWay(t *testing.T) {
	for name, text := range sources(t) {
		if _, floor := roomOf(path.Dir(name)); floor < 0 {
			t.Errorf("%s is in no room; give its package a floor", name)
			continue
		}
		for _, spec := range must(parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly)).Imports {
			if imported := strings.Trim(spec.Path.Value, `"`); !mayImport(path.Dir(name), imported) {
				t.Errorf("%s imports %s", name, imported)
			}
		}
	}
	for _, pair := range [][2]string{{"tourney/bot", "tourney/match"}, {"tourney/deep", "bench"}, {"tourney/sweep", "tourney/match"}} {
		if mayImport(pair[0], module+pair[1]) {
			t.Errorf("%s could import %s", pair[0], pair[1])
		}
	}
}

func TestOnlyTheJournalKnowsItsFiles(t *testing.T) {
	for name, text := range sources(t) {
		for _, file := range []string{`"manifest.`, `"journal"`, `"journal/`, `"shard-`} {
			if path.Dir(name) != "tourney/internal/journal" && strings.Contains(text, file) {
				t.Errorf("%s holds %s", name, file)
			}
		}
	}
}

func TestCommandsStayUnderAFifthOfTheSource(t *testing.T) {
	commands, all := 0, 0
	for name, text := range sources(t) {
		lines := strings.Count(text, "\n")
		all += lines
		if strings.HasPrefix(name, "cmd/") {
			commands += lines
		}
	}
	if 5*commands >= all {
		t.Errorf("cmd has %d of %d lines; move what is neither a flag nor a printout to a library", commands, all)
	}
}
