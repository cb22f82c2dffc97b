// Package clitest runs the command transcripts in testdata/scripts.
package clitest

import (
	"errors"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// Scripts runs the transcripts of one program, from its package's folder. They
// find the testdata folder in $TESTDATA, and have two commands besides the usual:
//
//	status N PROGRAM ARGS...        the exit status must be N
//	refuse PATTERN PROGRAM ARGS...  status 2, no output, and one line of error that matches
func Scripts(t *testing.T, program string) {
	testdata, err := filepath.Abs("../../testdata")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join(testdata, "scripts", program),
		Setup: func(env *testscript.Env) error {
			env.Setenv("TESTDATA", testdata)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "refuse": refuse},
	})
}

func status(ts *testscript.TestScript, _ bool, args []string) {
	err, code := ts.Exec(args[1], args[2:]...), 0
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit status %d, want %s", code, args[0])
	}
}

func refuse(ts *testscript.TestScript, _ bool, args []string) {
	status(ts, false, append([]string{"2"}, args[1:]...))
	message := ts.ReadFile("stderr")
	if ts.ReadFile("stdout") != "" || strings.Count(message, "\n") != 1 || !regexp.MustCompile(args[0]).MatchString(message) {
		ts.Fatalf("want no output and one line that matches %q", args[0])
	}
}
