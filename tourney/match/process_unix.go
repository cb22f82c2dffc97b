//go:build unix

package match

import (
	"os/exec"
	"syscall"
)

func isolate(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
	return nil
}

// killGroup kills a process with its group, waits for it, and reports whether
// that is what ended it. Until the wait its id cannot be anyone else's.
func killGroup(cmd *exec.Cmd) bool {
	_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
	_ = cmd.Process.Kill() // in case it has left its own group
	_ = cmd.Wait()
	status, _ := cmd.ProcessState.Sys().(syscall.WaitStatus)
	return status.Signaled() && status.Signal() == syscall.SIGKILL
}

// pending returns what the process has written and nobody has read, without waiting.
func (p *process) pending(buffer []byte) []byte {
	n := 0
	if conn, err := p.out.SyscallConn(); err == nil {
		_ = conn.Control(func(fd uintptr) { n, _ = syscall.Read(int(fd), buffer) }) // the pipe does not block
	}
	return buffer[:max(n, 0)]
}
