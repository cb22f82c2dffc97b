//go:build unix

package bench

import (
	"os/exec"
	"syscall"
)

// isolate gives a program a process group, so that kill reaches its children too.
func isolate(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// kill must come before the wait, until which the id cannot be anyone else's.
func kill(cmd *exec.Cmd) {
	_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
	_ = cmd.Process.Kill() // in case it has left its group
}
