package program

import (
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"sync/atomic"
)

// A Guard sees to it that no process of a bot outlives the referee, even one that is
// killed outright. It is a shell in a session of its own, which is told each bot's
// process group through a pipe. The system closes that pipe however the referee ends.
type Guard struct {
	cmd    *exec.Cmd
	orders *os.File
	mark   string // the start of every bot's mark
	marks  atomic.Uint64
}

// The second half is killMarked, for a referee that can no longer call it.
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

// NewGuard starts a guard, which the caller closes after its last bot has stopped.
func NewGuard() (*Guard, error) {
	g := &Guard{mark: "TRON_MATCH=" + rand.Text() + "."}
	g.cmd = exec.Command("/bin/sh", "-c", guardScript, "tron-guard", g.mark)
	g.cmd.Dir = "/"
	if err := detach(g.cmd); err != nil {
		return nil, err
	}
	theirs, ours, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()
	g.cmd.Stdin, g.orders = theirs, ours
	if err := g.cmd.Start(); err != nil {
		ours.Close()
		return nil, fmt.Errorf("cannot start the shell that guards the bots: %w", err)
	}
	return g, nil
}

// newMark returns an environment variable for one bot's processes to inherit.
func (g *Guard) newMark() string { return fmt.Sprintf("%s%d.", g.mark, g.marks.Add(1)) }

func (g *Guard) tell(order string, group int) {
	_, _ = fmt.Fprintln(g.orders, order, group) // If the guard has been killed, the referee still stops its bots.
}

// Close kills any process that a bot has left, and ends the guard.
func (g *Guard) Close() {
	killMarked(g.mark, 0)
	g.tell("done", 0)
	g.orders.Close()
	_ = g.cmd.Wait()
}
