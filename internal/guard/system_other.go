//go:build unix && !linux

package guard

import "syscall"

// Only Linux shows which processes have left a program's group.

func dieWithParent(*syscall.SysProcAttr) {}
func killMarked(string, int)             {}
