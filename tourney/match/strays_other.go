//go:build !linux

package match

import "syscall"

// Only Linux shows which processes have left a bot's group.

func dieWithParent(*syscall.SysProcAttr) {}
func killMarked(string, int)             {}
