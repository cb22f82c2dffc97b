// Package guard sees to it that no process of an outside program, a bot or an engine,
// outlives this one, even if it is killed outright.
package guard
