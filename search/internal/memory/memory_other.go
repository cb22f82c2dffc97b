//go:build !linux

package memory

func reserve[T, Owner any](_ *Owner, n int) ([]T, error) { return make([]T, 0, n), nil }

func useHugePages[T any]([]T) {}
