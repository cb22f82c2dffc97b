//go:build !linux

package program

// Only Linux shows how long a thread has waited for a core.
func threadsOf(int) map[string]thread { return nil }
