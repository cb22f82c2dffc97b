//go:build !unix

package program

import (
	"errors"
	"os"
)

// Without pipes that have deadlines, and process groups, no referee is fair.
var errNoUnix = errors.New("outside bots need Linux, macOS or another Unix")

func NewGuard() (*Guard, error)                        { return nil, errNoUnix }
func openTerminal() (ours, theirs *os.File, err error) { return nil, nil, errNoUnix }
func wasKilled(*os.ProcessState) bool                  { return false }
func (*process) pending([]byte) []byte                 { return nil }
func (*process) offer([]byte) []byte                   { return nil }
