package guard

import (
	"bytes"
	"os"
	"strconv"
	"syscall"
)

// dieWithParent ends a program even if this process is killed outright.
func dieWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }

// killMarked kills the processes that have inherited a mark, or one that starts so.
// It skips ids below from, which are older unless the ids have wrapped round.
func killMarked(mark string, from int) {
	for found, passes := true, 0; found && passes < 100; passes++ { // one may fork meanwhile
		found = false
		entries, _ := os.ReadDir("/proc")
		for _, entry := range entries {
			if pid, err := strconv.Atoi(entry.Name()); err == nil && pid >= from {
				if env, _ := os.ReadFile("/proc/" + entry.Name() + "/environ"); bytes.Contains(env, []byte(mark)) {
					found = syscall.Kill(pid, syscall.SIGKILL) == nil || found
				}
			}
		}
	}
}
