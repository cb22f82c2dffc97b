package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// lists are the files of mutants, one for each area, from the module's root.
const lists = "testdata/mutants/*.txt"

// A mutant is one small fault.
type mutant struct {
	name, file string
	old, new   []string // lines
	checks     []check
}

// A check is the tests of a package, or those of them that a pattern matches.
type check struct{ pkg, tests string }

func (c check) String() string { return strings.TrimSpace(c.pkg + " " + c.tests) }

func readMutants(root string) (all []*mutant, err error) {
	paths, _ := filepath.Glob(filepath.Join(root, lists)) // The pattern is well formed.
	for _, path := range paths {
		some, err := readList(path)
		if err != nil {
			return nil, err
		}
		all = append(all, some...)
	}
	return all, nil
}

func readList(path string) ([]*mutant, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var all []*mutant
	var m *mutant
	for i, line := range strings.Split(string(text), "\n") {
		word, rest, _ := strings.Cut(line, " ")
		first, second, _ := strings.Cut(rest, " ")
		switch {
		case line == "" || word == "#":
		case word == "mutant":
			m = &mutant{name: first, file: second}
			all = append(all, m)
		case m != nil && word == "-":
			m.old = append(m.old, rest)
		case m != nil && word == "+":
			m.new = append(m.new, rest)
		case m != nil && word == "check":
			m.checks = append(m.checks, check{first, second})
		default:
			return nil, fmt.Errorf("%s:%d: %q is no part of a mutant", path, i+1, line)
		}
	}
	return all, nil
}

// apply returns the text of the mutant's file with the fault in it.
func (m *mutant) apply(root string) ([]byte, error) {
	text, err := os.ReadFile(filepath.Join(root, m.file))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", m.name, err)
	}
	old, new := strings.Join(m.old, "\n"), strings.Join(m.new, "\n")
	if n := strings.Count(string(text), old); n != 1 {
		return nil, fmt.Errorf("%s: %s holds %q %d times, and must hold it once", m.name, m.file, old, n)
	}
	if old == new || len(m.checks) == 0 {
		return nil, fmt.Errorf("%s: it needs a change and a check", m.name)
	}
	return []byte(strings.Replace(string(text), old, new, 1)), nil
}
