package main

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/cobra"

	"github.com/tron/tron/cmd/internal/clitest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"tron": main}) }

func TestScripts(t *testing.T) { clitest.Scripts(t, "tron") }

func TestNamesCannotDriveTheTerminal(t *testing.T) {
	const name = "a\x1b[2J\u009b\x7f\u202e\ab"
	t.Chdir(t.TempDir())
	_ = os.WriteFile("p.csv", []byte("name,size,depth,best,value\n"+name+",5,2,U,99\nbad"+name+",0,,,\n"), 0o666)
	for _, line := range []string{
		"search --positions p.csv", "search --positions p.csv --format csv", "search --positions p.csv --format json",
		"verify --positions p.csv", "bench --positions p.csv", "search --positions @", "play --map @", "merge @", "report @", "play --@",
		"match --bot @=random --bot random --games 2 --format csv", "match --bot @=random --bot random --games 2 --format json",
		"match --bot @=random --bot random --games 2 --out m", "play --from m --game 1", "play --from m --game 1 --format json",
	} {
		out, _ := exec.Command("tron", strings.Fields(strings.ReplaceAll(line, "@", name))...).CombinedOutput()
		if bytes.ContainsAny(out, "\x1b\u009b\x7f\u202e\a") || !bytes.Contains(out, []byte("2J")) {
			t.Errorf("%s: %q", line, out)
		}
	}
	var found []struct{ Name string }
	out, _ := exec.Command("tron", "search", "--positions=p.csv", "--format=json").Output()
	if err := json.Unmarshal(out, &found); err != nil || found[0].Name != name {
		t.Errorf("JSON does not give the name back: %s", out)
	}
}

// FuzzFlags feeds any values to the setup flags and the properties. They must
// give a position that can be played, or an error.
func FuzzFlags(f *testing.F) {
	f.Add("--size=5x3|--order=0,1 1|--first=2|--shift=9|--moves=UD|--depths=1 2")
	f.Add("--locations=[0;0][3;3]|--walls=1,1|--random|--seed=4|--hash=64B|--plan-depth=off")
	f.Add("-Dtron.coal=2 2|-Dtron.nbCoal=1 2|-Dtron.random=TRUE|-Dtron.gridSize=0")
	f.Fuzz(func(t *testing.T, line string) {
		if strings.Contains(line, "--map") {
			t.Skip("it would open any file; maps have a fuzz test of their own")
		}
		var flags playFlags
		cmd := new(cobra.Command)
		cmd.SetErr(io.Discard)
		flags.add(cmd)
		_, args := propertiesCommand(strings.Split(line, "|"))
		if cmd.ParseFlags(args) != nil {
			return
		}
		if p, err := flags.setup.position(cmd); err == nil && (p.Over() || len(p.Territory()) < 2) {
			t.Errorf("%q gave a position that cannot be played", line)
		}
	})
}
