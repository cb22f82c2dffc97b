package process

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"time"
)

// dieWithParent ends a program even if this process is killed outright.
func dieWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }

// killMarked kills the processes that have inherited a mark, or one that starts so.
// It skips ids below from, which are older unless the ids have wrapped round.
func killMarked(mark string, from int) {
	for found, passes := true, 0; found && passes < 100; passes++ { // one may fork meanwhile
		found = false
		for _, id := range processIDs() {
			if id < from {
				continue
			}
			if env, _ := os.ReadFile(fmt.Sprintf("/proc/%d/environ", id)); bytes.Contains(env, []byte(mark)) {
				found = syscall.Kill(id, syscall.SIGKILL) == nil || found
			}
		}
	}
}

// threadsOf returns the threads of a process group, by their folders under /proc.
func threadsOf(group int) map[string]thread {
	threads := map[string]thread{}
	for _, id := range processIDs() {
		if own, _ := syscall.Getpgid(id); own != group {
			continue
		}
		tasks, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*", id))
		for _, dir := range tasks {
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

// processIDs lists the processes of the machine.
func processIDs() (ids []int) {
	entries, _ := os.ReadDir("/proc") // Without /proc, none are known.
	for _, entry := range entries {
		if id, err := strconv.Atoi(entry.Name()); err == nil {
			ids = append(ids, id)
		}
	}
	return ids
}
