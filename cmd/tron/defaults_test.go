package main

import (
	"maps"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/pflag"

	"github.com/tron/tron/search"
)

var (
	// statedDefault matches a default that the help gives as a value, with no exception after it.
	statedDefault = regexp.MustCompile(`\(default ("[^"]+"|[^ )]+)\)$`)
	timings       = regexp.MustCompile(`"(\w*seconds|samples|nodes_per_second|caches)":(\[.*?\]|".*?"|[-+.e\d]+)`)
)

func TestADefaultThatIsWrittenOutChangesNothing(t *testing.T) {
	t.Parallel()
	for _, line := range []string{
		"search --threads 1",
		"search --threads 1 --bot strong --depth 3",
		"play",
		"play --bot paranoid:depth=2 --bot wall-hugger",
		"solve --size 4 --threads 1",
		"census --size 3",
		"perft --depth 3",
		"sweep --size 4 --games 2 --solo-depth 2 --seed 1",
		"match --size 5 --bot paranoid:depth=2 --bot random --games 2 --seed 1 --threads 1",
		"analyze --size 4 --moves U --depth 2 --threads 1",
		"bench --positions ../../testdata/release-1/positions.csv --against-flags --hash=0 --measure work",
	} {
		args := append(strings.Fields(line), "--format=json")
		run := func(more ...string) string {
			out, err := exec.Command("tron", slices.Concat(args, more)...).Output()
			if err != nil {
				t.Errorf("%s %v: %v: %s", line, more, err, err.(*exec.ExitError).Stderr)
			}
			return timings.ReplaceAllString(string(out), "")
		}
		var defaults []string
		cmd, _, _ := rootCommand().Find(args[:1])
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			switch stated := statedDefault.FindStringSubmatch(f.Usage); {
			case f.Name == "format" || slices.Contains(args, "--"+f.Name):
			case f.Value.Type() == "bool":
				defaults = append(defaults, "--"+f.Name+"=false")
			case stated != nil:
				value, _ := shellquote.Split(stated[1])
				defaults = append(defaults, "--"+f.Name+"="+value[0])
			}
		})
		if plain, written := run(), run(defaults...); plain != written || len(defaults) == 0 {
			t.Errorf("%s gives\n%s\nand with %v\n%s", line, plain, defaults, written)
		}
	}
}

func TestTheManualListsTheKnobs(t *testing.T) {
	rows := regexp.MustCompile("(?m)^\\| `--(\\w+)-depth` \\|.*\\| (\\w+) \\|$").FindAllStringSubmatch(manual(t)["../../docs/benchmarking.md"], -1)
	listed, want := map[string]string{}, map[string]string{}
	for _, row := range rows {
		listed[row[1]] = row[2]
	}
	for _, technique := range search.Techniques {
		want[technique.Name] = strconv.Itoa(technique.Default)
	}
	if !maps.Equal(listed, want) {
		t.Errorf("docs/benchmarking.md has the knobs %v, and the search %v", listed, want)
	}
}
