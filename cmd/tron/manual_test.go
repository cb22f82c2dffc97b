package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
)

var shellBlocks = regexp.MustCompile("(?s)```sh\n(.*?)```")

// notQuick matches the commands that take seconds, or need a shell, another program
// or such a command's files. Their flags are still checked.
var notQuick = regexp.MustCompile(`bench|verify|tune|scale|--time|--size 8|--games \d{5}|--size 7 .*--bot|census --size 7|solve --size 9|` +
	`--out (deep|proof)|--sample|[|>]|exec:|--engine|--trace-svg|--from (study|first)|merge|old\.csv|--sprt|--move-time|` +
	`depth=20|--out (margin|territory)|report (margin|territory)`)

func manual(t *testing.T) map[string]string {
	paths, _ := filepath.Glob("../../docs/*.md")
	pages := map[string]string{}
	for _, path := range append(paths, "../../README.md", "../../CHANGELOG.md") {
		text, err := os.ReadFile(path)
		if pages[path] = string(text); err != nil {
			t.Fatal(err)
		}
	}
	return pages
}

func TestCommandsInTheManual(t *testing.T) {
	ran := 0
	for path, text := range manual(t) {
		dir := t.TempDir()
		for _, block := range shellBlocks.FindAllStringSubmatch(text, -1) {
			for _, line := range regexp.MustCompile(`(?m)^tron [^#\n]*`).FindAllString(block[1], -1) {
				args, _ := shellquote.Split(regexp.MustCompile(` [|>].*`).ReplaceAllString(line, ""))
				if notQuick.MatchString(line) {
					args = append(args, "--help")
				} else {
					ran++
				}
				cmd := exec.Command(args[0], args[1:]...)
				cmd.Dir = dir
				if out, err := cmd.CombinedOutput(); err != nil {
					t.Errorf("%s: %s: %v\n%s", path, line, err, out)
				}
			}
		}
	}
	if ran < 10 {
		t.Errorf("only %d commands were run", ran)
	}
}

func TestLinksInTheManual(t *testing.T) {
	pages := manual(t)
	for path, text := range pages {
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)#?([^):]*)\)`).FindAllStringSubmatch(text, -1) {
			target := path
			if link[1] != "" {
				target = filepath.ToSlash(filepath.Join(filepath.Dir(path), link[1]))
			}
			heading := regexp.MustCompile(`(?mi)^#+ ` + strings.ReplaceAll(link[2], "-", `\W+`) + `$`)
			other, err := os.ReadFile(target)
			if _, statErr := os.Stat(target); statErr != nil || link[2] != "" && (err != nil || !heading.Match(other)) {
				t.Errorf("%s: nothing at %s", path, link[0])
			}
		}
	}
}
