package journal

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/tron/tron/tourney"
)

// openFiles returns the descriptors of this process whose files end in suffix.
func openFiles(suffix string) (fds []uintptr) {
	links, _ := filepath.Glob("/proc/self/fd/*")
	for _, link := range links {
		if target, _ := os.Readlink(link); strings.HasSuffix(target, suffix) {
			fd, _ := strconv.Atoi(filepath.Base(link))
			fds = append(fds, uintptr(fd))
		}
	}
	return fds
}

func TestLocksAreOpenForWritingAsNFSNeeds(t *testing.T) {
	var locks []uintptr
	err := run(t, study(t.TempDir(), 1), func(uint64) {
		locks = openFiles(".lock")
		for _, fd := range locks {
			if flags, _, _ := syscall.Syscall(syscall.SYS_FCNTL, fd, syscall.F_GETFL, 0); flags&syscall.O_ACCMODE == syscall.O_RDONLY {
				t.Error("a lock is open read-only")
			}
		}
	})
	if err != nil || len(locks) != 1 {
		t.Errorf("%d locks were open; error %v", len(locks), err)
	}
}

func TestManyShardsMergeWithFewFiles(t *testing.T) {
	s := study(t.TempDir(), 200)
	for i := range 40 {
		s.Shard = tourney.Shard{Index: i, Count: 40}
		_ = run(t, s, nil)
	}
	m, _ := ReadManifest(s.Dir)
	most := 0
	err := Merge(t.Context(), s.Dir, m, s.Span, s.Output, func(uint64, []byte) error {
		most = max(most, len(openFiles(".journal")))
		return nil
	})
	if err != nil || most > maxOpenFiles {
		t.Errorf("%d journals were open; error %v", most, err)
	}
	wantSquares(t, s.Dir, 200)
}

func TestAPipeInAJournalsPlaceIsNamed(t *testing.T) {
	s := study(t.TempDir(), 5)
	_ = os.Mkdir(filepath.Join(s.Dir, journalDir), 0o777)
	_ = syscall.Mkfifo(shard{0, 1}.path(s.Dir), 0o666)
	if err := run(t, s, nil); err == nil || !strings.Contains(err.Error(), "not an ordinary file") {
		t.Errorf("error %v", err)
	}
}
