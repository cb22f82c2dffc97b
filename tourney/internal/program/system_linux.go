package program

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"syscall"
	"time"
)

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
