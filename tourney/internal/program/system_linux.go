package program

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"syscall"
	"time"
)

// dieWithParent ends a bot even if the referee is killed outright.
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

// threadsOf returns the threads of a process group, by their folders under /proc.
func threadsOf(group int) map[string]thread {
	threads := map[string]thread{}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		if own, _ := syscall.Getpgid(pid); own != group {
			continue
		}
		tasks, _ := os.ReadDir("/proc/" + entry.Name() + "/task")
		for _, task := range tasks {
			dir := "/proc/" + entry.Name() + "/task/" + task.Name()
			if t, ok := readThread(dir); ok {
				threads[dir] = t
			}
		}
	}
	return threads
}

func readThread(dir string) (t thread, ok bool) {
	stat, _ := os.ReadFile(dir + "/stat")
	state := stat[bytes.LastIndexByte(stat, ')')+1:] // It follows the program's name.
	t.ready = bytes.HasPrefix(state, []byte(" R")) || bytes.HasPrefix(state, []byte(" D"))
	times, _ := os.ReadFile(dir + "/schedstat")
	var ran, waited int64
	_, err := fmt.Sscan(string(times), &ran, &waited)
	t.ran, t.waited = time.Duration(ran), time.Duration(waited)
	return t, err == nil
}
