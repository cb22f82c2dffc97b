//go:build !unix

package guard

import "os/exec"

// A Guard can only stop a program itself where there are no process groups.
type Guard struct{}

func New() (*Guard, error) { return new(Guard), nil }
func (*Guard) Close()      {}

func (*Guard) Start(cmd *exec.Cmd) (stop func(), err error) {
	return func() {
		KillGroup(cmd)
		_ = cmd.Wait() // The caller reads cmd.ProcessState.
	}, cmd.Start()
}

func Isolate(*exec.Cmd)       {}
func KillGroup(cmd *exec.Cmd) { _ = cmd.Process.Kill() }
