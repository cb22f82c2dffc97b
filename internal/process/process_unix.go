//go:build unix

package process

import (
	"os"
	"syscall"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

// openTerminal returns the two ends of a pseudo-terminal that passes bytes unchanged.
func openTerminal() (ours, theirs *os.File, err error) {
	master, theirs, err := pty.Open()
	if err != nil {
		return nil, nil, err
	}
	defer master.Close()
	// Package pty leaves its file blocking, and so without deadlines. A copy need not be.
	fd, err := unix.FcntlInt(master.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err == nil {
		err = syscall.SetNonblock(fd, true)
		ours = os.NewFile(uintptr(fd), master.Name())
	}
	if err == nil {
		err = ours.SetReadDeadline(time.Time{})
	}
	if err == nil {
		_, err = term.MakeRaw(int(theirs.Fd()))
	}
	if err != nil {
		closeAll(ours, theirs)
		return nil, nil, err
	}
	return ours, theirs, nil
}

func withDeadlines(pipe *os.File) output { return pipe }

// pending reads what the process has written, without waiting.
func (p *Process) pending(buffer []byte) int {
	return withoutWaiting(p.out.(*os.File), syscall.Read, buffer)
}

// offer writes as much to the process as it has room for, and returns the rest. If
// the write fails, reading will tell why.
func (p *Process) offer(text []byte) []byte {
	sent := withoutWaiting(p.in, syscall.Write, text)
	return text[:copy(text, text[sent:])]
}

// withoutWaiting reads or writes a file that does not block, whatever its deadline.
func withoutWaiting(file *os.File, call func(int, []byte) (int, error), b []byte) (n int) {
	if conn, err := file.SyscallConn(); err == nil && len(b) > 0 {
		_ = conn.Control(func(fd uintptr) { n, _ = call(int(fd), b) })
	}
	return max(n, 0)
}
