// Package profile records one of Go's profiles of the running program.
package profile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/pkg/profile"
)

type mode struct {
	name, file string // the file's name is pkg/profile's choice
	options    []func(*profile.Profile)
}

var modes = []mode{
	{"cpu", "cpu.pprof", []func(*profile.Profile){profile.CPUProfile}},
	{"mem", "mem.pprof", []func(*profile.Profile){profile.MemProfile}},
	// MemProfile sets the sampling rate, which MemProfileAllocs leaves at 0.
	{"alloc", "mem.pprof", []func(*profile.Profile){profile.MemProfile, profile.MemProfileAllocs}},
	{"block", "block.pprof", []func(*profile.Profile){profile.BlockProfile}},
	{"mutex", "mutex.pprof", []func(*profile.Profile){profile.MutexProfile}},
	{"trace", "trace.out", []func(*profile.Profile){profile.TraceProfile}},
	{"clock", "clock.pprof", []func(*profile.Profile){profile.ClockProfile}},
}

// Modes returns the names that [Start] takes.
func Modes() (names []string) {
	for _, m := range modes {
		names = append(names, m.name)
	}
	return names
}

// running stands in front of pkg/profile's own check, which ends the process.
var running atomic.Bool

// Recording is a profile that is being recorded.
type Recording struct {
	mode        mode
	dir, staged string
	profile     interface{ Stop() }
}

// Start begins a profile that is to be saved in dir, which it creates if need
// be. Only one can run at a time. Signals are left to the caller.
func Start(name, dir string) (*Recording, error) {
	i := slices.IndexFunc(modes, func(m mode) bool { return m.name == name })
	if i < 0 {
		return nil, fmt.Errorf("%q is not a profile; give one of %s", name, strings.Join(Modes(), ", "))
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	// pkg/profile overwrites a fixed name, and exits if it cannot. A new folder
	// of its own rules out both.
	staged, err := os.MkdirTemp(dir, ".recording-")
	if err != nil {
		return nil, err
	}
	if !running.CompareAndSwap(false, true) {
		return nil, errors.Join(errors.New("another profile is being recorded"), os.Remove(staged))
	}
	options := slices.Concat(modes[i].options, []func(*profile.Profile){profile.ProfilePath(staged), profile.Quiet, profile.NoShutdownHook})
	return &Recording{modes[i], dir, staged, profile.Start(options...)}, nil
}

// Stop ends the profile and returns its file: cpu.pprof for example, or
// cpu-2.pprof if that is taken. Call it once.
func (r *Recording) Stop() (path string, err error) {
	if r.mode.file == "mem.pprof" {
		runtime.GC() // a memory profile is as of the last collection
	}
	r.profile.Stop()
	running.Store(false)
	from := filepath.Join(r.staged, r.mode.file)
	if info, err := os.Stat(from); err != nil || info.Size() == 0 { // pkg/profile drops write errors
		return "", errors.Join(fmt.Errorf("no profile could be written in %s; is the disk full?", r.dir), os.RemoveAll(r.staged))
	}
	if path, err = r.reserve(); err == nil {
		err = os.Rename(from, path)
	}
	if err != nil {
		return "", fmt.Errorf("the profile is left in %s: %w", from, err)
	}
	_ = os.Remove(r.staged) // an empty folder left behind does no harm
	return path, nil
}

// reserve creates the first file name that is free.
func (r *Recording) reserve() (string, error) {
	for n, name := 2, r.mode.name; ; n, name = n+1, fmt.Sprintf("%s-%d", r.mode.name, n) {
		path := filepath.Join(r.dir, name+filepath.Ext(r.mode.file))
		file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o666)
		if err == nil {
			return path, file.Close()
		}
		if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
	}
}

// Viewer returns the command that opens the profile, less the file's name.
func (r *Recording) Viewer() string {
	if r.mode.name == "trace" {
		return "go tool trace"
	}
	return "go tool pprof -top"
}
