//go:build !unix

package program

import (
	"errors"
	"os"
	"os/exec"
)

// Without pipes that have deadlines, and process groups, no referee is fair.
var errNoUnix = errors.New("outside bots need Linux, macOS or another Unix")

func isolate(*exec.Cmd) error                          { return errNoUnix }
func detach(*exec.Cmd) error                           { return errNoUnix }
func openTerminal() (ours, theirs *os.File, err error) { return nil, nil, errNoUnix }
func killGroup(*exec.Cmd)                              {}
func wasKilled(*os.ProcessState) bool                  { return false }
func (*process) pending([]byte) []byte                 { return nil }
func (*process) offer([]byte) []byte                   { return nil }
