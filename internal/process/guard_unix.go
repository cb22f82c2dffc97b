//go:build unix

package process

import (
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"sync/atomic"
	"syscall"
)

// A Guard is a shell in a session of its own, which is told each program's process
// group through a pipe. The system closes that pipe however this process ends.
type Guard struct {
	cmd    *exec.Cmd
	orders *os.File
	mark   string // the start of every program's mark
	marks  atomic.Uint64
}

// When the pipe closes without "done", the script kills the groups, and then does what killMarked does.
const guardScript = `trap '' HUP INT TERM
groups=' '
while read -r order id; do
	case $order in
	add) groups="$groups$id " ;;
	drop) groups="${groups%% $id *} ${groups#* $id }" ;;
	done) exit ;;
	esac
done
for id in $groups; do kill -s KILL -- "-$id"; done
for pass in 1 2 3 4 5 6 7 8 9 10; do
	files=$(grep -lsaF "$1" /proc/[0-9]*/environ)
	[ -n "$files" ] || exit
	for file in $files; do id=${file#/proc/}; kill -s KILL "${id%/environ}"; done
done`

// NewGuard starts a guard, which the caller closes after its last program has stopped.
func NewGuard() (*Guard, error) {
	g := &Guard{mark: "TRON_MATCH=" + rand.Text() + "."}
	g.cmd = exec.Command("/bin/sh", "-c", guardScript, "tron-guard", g.mark)
	g.cmd.Dir = "/"
	g.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // It must not get the signals of our group or terminal.
	theirs, ours, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()
	g.cmd.Stdin, g.orders = theirs, ours
	if err := g.cmd.Start(); err != nil {
		ours.Close()
		return nil, fmt.Errorf("cannot start the shell that guards outside programs: %w", err)
	}
	return g, nil
}

// start starts a program in a process group of its own, and returns what kills it and waits for it.
// Children that have left the group are found by a mark in their environment.
func (g *Guard) start(cmd *exec.Cmd) (kill func(), err error) {
	release := func() {}
	if g == nil {
		g, err = NewGuard()
		if err != nil {
			return nil, err
		}
		release = g.Close
	}
	mark := fmt.Sprintf("%s%d.", g.mark, g.marks.Add(1))
	cmd.Env = append(cmd.Environ(), mark)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
	if err := cmd.Start(); err != nil {
		release()
		return nil, err
	}
	id := cmd.Process.Pid
	g.tell("add", id)
	return func() {
		_ = syscall.Kill(-id, syscall.SIGKILL) // Until the wait, the id cannot be anyone else's.
		_ = cmd.Process.Kill()                 // It may have left its own group.
		g.tell("drop", id)
		_ = cmd.Wait() // The caller reads cmd.ProcessState.
		killMarked(mark, id)
		release()
	}, nil
}

func (g *Guard) tell(order string, group int) {
	_, _ = fmt.Fprintln(g.orders, order, group) // If the guard has been killed, we still stop our programs.
}

// Close kills any process that a program has left, and ends the guard.
func (g *Guard) Close() {
	killMarked(g.mark, 0)
	g.tell("done", 0)
	g.orders.Close()
	_ = g.cmd.Wait()
}
