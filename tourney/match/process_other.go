//go:build !unix

package match

import (
	"errors"
	"os/exec"
)

// Without pipes that have deadlines, and process groups, no referee is fair.
func isolate(*exec.Cmd) error { return errors.New("outside bots need Linux, macOS or another Unix") }

func killGroup(*exec.Cmd) bool         { return false }
func (*process) pending([]byte) []byte { return nil }
