//go:build !linux

package process

import "syscall"

// Only Linux shows which processes have left a program's group, and how long a thread has waited for a core.

func dieWithParent(*syscall.SysProcAttr) {}
func killMarked(string, int)             {}
func threadsOf(int) map[string]thread    { return nil }
