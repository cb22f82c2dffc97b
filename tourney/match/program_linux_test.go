package match

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/bot"
	"github.com/tron/tron/tourney/stats"
)

// On this grid each player has two steps up, so the second seat wins.
var lanes = []bitboard.Map{{Width: 3, Height: 3, Walls: []bitboard.Cell{{X: 1}, {X: 1, Y: 1}, {X: 1, Y: 2}}, Starts: []bitboard.Cell{{}, {X: 2}}}}

// script returns a bot in sh, in which "turn" reads a turn of the classic protocol.
func script(body string) string {
	return "bot=exec:" + shellquote.Join("sh", "-c", "turn() { for i in 1 2 3 4 5 6; do read -r line || exit; done; }; "+body)
}

// strays returns how many processes have a variable in their environment.
func strays(variable string) (n int) {
	files, _ := filepath.Glob("/proc/[0-9]*/environ")
	for _, file := range files {
		if env, _ := os.ReadFile(file); strings.Contains(string(env), variable) {
			n++
		}
	}
	return n
}

func markBots(t *testing.T) string {
	value := fmt.Sprint(os.Getpid(), t.Name())
	t.Setenv("TEST_BOT", value)
	return "TEST_BOT=" + value
}

func TestEveryKindOfBot(t *testing.T) {
	mark := markBots(t)
	for body, want := range map[string]string{
		`turn; echo U; turn; echo oops >&2; exit 3`: "crashed",
		// A child holds its output open.
		`sleep 100 & turn; echo U; turn; exit`: "crashed",
		`turn; echo U; exec sleep 100`:         "late",
		`turn; echo U; exec cat >/dev/null`:    "crashed", // It has closed its output.
		// It would end if its input were closed.
		`turn; echo U; while read -r a; do :; done`:  "late",
		`turn; echo U; while :; do :; done`:          "late",
		`turn; echo U; turn; sleep 2; echo U`:        "late",
		`turn; echo U; turn; printf U; sleep 100`:    "late",
		`turn; echo U; turn; echo sideways; sleep 9`: "unreadable",
		`turn; echo U; turn; echo D; sleep 100`:      "blocked",
		`turn; echo U; turn; yes U`:                  "flooded",
		`turn; echo U; turn; cat /dev/zero`:          "flooded",
		`turn; echo U; turn; cat /dev/zero 3>&1 >&2`: "flooded",
		`while turn; do printf 'u  go!\r\n'; done`:   "survived",
		`while turn; do printf '\n Up \n'; done`:     "survived",
		`sleep 0.7; while turn; do echo U; done`:     "survived", // start-up has its own allowance
		// It ignores the end of its input.
		`turn; echo U; turn; echo U; exec sleep 100`:                                                "survived",
		`sleep 100 & setsid sleep 100 & setsid sleep 100 2>/dev/null & while turn; do echo U; done`: "survived",
		`while turn; do head -c 1000000 /dev/zero >&2; echo U; done`:                                "survived",
	} {
		dir := t.TempDir()
		s := Study{Bots: []string{script(body), "wall-hugger"}, Games: 2, Maps: lanes, MoveTime: 500 * time.Millisecond, StartTime: 20 * time.Second}
		r := run(t, s, in(dir, 1))
		g, err := load(t, dir, 2) // in the second seat, where two steps win
		if err != nil || r.Games != 2 || g.Seats[1].End != want || (g.Seats[1].Place == 1) != (want == "survived") {
			t.Errorf("%s: %+v, want %s; error %v", body, g, want, err)
		}
		if strings.Contains(body, "oops") && (g.Seats[1].Stderr != "oops\n" || !strings.Contains(g.Seats[1].Detail, "exit status 3")) {
			t.Errorf("%+v", g.Seats[1])
		}
		if n := strays(mark); n > 0 {
			t.Errorf("%s: %d processes outlive the match", body, n)
		}
	}
}

func TestABotWithoutALegalMoveIsNotRated(t *testing.T) {
	for _, body := range []string{`echo oops >&2; exit 3`, `echo oops >&2; turn; echo D`, `echo oops >&2; echo hello; sleep 9`} {
		dir := t.TempDir()
		s := Study{Bots: []string{"wall-hugger", script(body)}, Games: 1e9, Maps: lanes, SPRT: &stats.SPRT{Elo1: 20}}
		r, err := s.Run(t.Context(), in(dir, 2))
		if err == nil || errors.Is(err, tourney.ErrRefused) || !strings.HasSuffix(err.Error(), "\n  oops") || r.Standings != nil {
			t.Errorf("%s: %+v; error %v", body, r, err)
		}
		s.Bots[1], s.Games = "random", 2 // The folder takes the corrected command.
		run(t, s, in(dir, 2))
	}
}

func TestAChangedProgramIsNotMixedWithItsOldSelf(t *testing.T) {
	t.Chdir(t.TempDir())
	const good = "#!/bin/sh\nwhile read -r a; do for i in 1 2 3 4 5; do read -r a; done; echo U; done\n"
	write := func(text string) { _ = os.WriteFile("bot.sh", []byte(text), 0o777) }
	for _, command := range []string{"./bot.sh", "sh bot.sh", "sh -c 'sh ./bot.sh 2> log; echo more >> log'"} {
		s, o := Study{Bots: []string{"random", "wall-hugger", "exec:" + command}, Games: 2, Maps: lanes}, in(t.TempDir(), 1)
		write("#!/bin/sh\n")
		if _, err := s.Run(t.Context(), o); err == nil {
			t.Fatal("a bot that does nothing was rated")
		}
		write(good) // It has no games yet, so it may change.
		if r := run(t, s, o); r.Games != 6 || strings.Contains(gamesOf(o.Dir), "crashed") {
			t.Errorf("%s: %+v", command, r)
		}
		write(good)
		run(t, s, o)
		write(good + "# better\n")
		s.Games = 4
		if _, err := s.Run(t.Context(), o); !errors.Is(err, bot.ErrChanged) || !errors.Is(err, tourney.ErrRefused) {
			t.Errorf("%s: error %v", command, err)
		}
		var notices string
		o.AllowChanged, o.Notice = true, func(text string) { notices += text }
		if r := run(t, s, o); r.Games != 12 || !strings.Contains(notices, "bot.sh") || !strings.Contains(notices, "two versions") {
			t.Errorf("%s: %d games, with the notices %q", command, r.Games, notices)
		}
	}
}

func TestCodinGameBotsWriteToATerminal(t *testing.T) {
	bot := script(`[ -t 1 ] || exit; while read -r a; do read -r a; read -r a; echo UP; done`)
	s := Study{Bots: []string{bot, "wall-hugger"}, Rules: bitboard.CodinGame, Games: 2, MoveTime: time.Minute}
	if last := run(t, s, Options{}).Standings[1]; last.Ends["blocked"] != 2 {
		t.Errorf("%+v", last)
	}
}

func TestOutOfTurnIsNeverAMove(t *testing.T) {
	early, slow := script(`turn; echo U; sleep 0.1; echo U; sleep 100`), script(`while turn; do sleep 0.5; echo U; done`)
	r := run(t, Study{Bots: []string{early, slow}, Games: 2, Maps: lanes, MoveTime: time.Minute}, Options{})
	if last := r.Standings[1]; last.Name != "bot" || last.Ends["flooded"] != 2 {
		t.Errorf("%+v", last)
	}
}

func TestACommandThatCannotStartIsRefused(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	_, err := Study{Bots: []string{"random", "exec:./no-such-bot"}}.Run(t.Context(), in(dir, 1))
	if _, statErr := os.Stat(dir); !errors.Is(err, tourney.ErrRefused) || statErr == nil {
		t.Errorf("error %v", err)
	}
}

func TestStoppingLeavesNoProcessAndNoResult(t *testing.T) {
	mark, dir := markBots(t), t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o := in(dir, 2)
	o.Progress = func(uint64, uint64) {
		if strays(mark) >= 4 {
			cancel()
		}
	}
	_, err := Study{Bots: []string{script(`setsid sleep 100 & sleep 100`), "random"}, MoveTime: time.Minute}.Run(ctx, o)
	if _, loadErr := load(t, dir, 1); !errors.Is(err, context.Canceled) || strays(mark) > 0 || loadErr == nil {
		t.Errorf("error %v, with %d processes left", err, strays(mark))
	}
}

func TestTwentyBotsStayBounded(t *testing.T) {
	mark := markBots(t)
	files := func() int { open, _ := os.ReadDir("/proc/self/fd"); return len(open) }
	s, before := Study{Games: 2, Maps: lanes, MoveTime: time.Minute}, files()
	for range 20 {
		s.Bots = append(s.Bots, script(`setsid sleep 100 >/dev/null 2>&1 & while turn; do echo U; done`))
	}
	o := in("", 2)
	o.Progress = func(uint64, uint64) {
		if n, open := strays(mark), files()-before; n > 24 || open > 30 { // a scan can see one game end and the next begin
			t.Errorf("%d processes and %d more open files", n, open)
		}
	}
	if r := run(t, s, o); r.Games != 380 || files() > before+2 {
		t.Errorf("%d games, and %d more open files", r.Games, files()-before)
	}
}

// BenchmarkCrowded plays bots that answer at once, on 64 workers beside two busy
// loops, under CodinGame's limit of 100 ms. An iteration is one game.
func BenchmarkCrowded(b *testing.B) {
	for range 2 {
		loop := exec.Command("sh", "-c", "while :; do :; done")
		loop.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
		if err := loop.Start(); err != nil {
			b.Fatal(err)
		}
		b.Cleanup(func() {
			_ = loop.Process.Kill()
			_ = loop.Wait()
		})
	}
	up := script(`while read -r a; do read -r a; read -r a; echo UP; done`)
	r := run(b, Study{Bots: []string{up, up}, Rules: bitboard.CodinGame, Games: uint64(max(b.N, 20))}, in("", 64))
	b.ReportMetric(float64(r.Standings[0].Ends["late"]+r.Standings[1].Ends["late"]), "late")
}

// BenchmarkReferee gives the referee's own CPU time for a move of an outside bot,
// with the starting of its process counted in.
func BenchmarkReferee(b *testing.B) {
	// Each bot snakes up its own half of the grid, for 299 moves.
	snake := "exec:" + shellquote.Join("sh", "-c", `n=0; while read -r a; do read -r a; read -r a; n=$((n+1))
		if [ $((n%15)) = 0 ]; then echo UP; elif [ $((n/15%2)) = 0 ]; then echo RIGHT; else echo LEFT; fi; done`)
	s := Study{Bots: []string{snake, snake}, Rules: bitboard.CodinGame, Games: uint64(2 * b.N), MoveTime: time.Second,
		Maps: []bitboard.Map{{Width: 30, Height: 20, Starts: []bitboard.Cell{{}, {X: 15}}}}}
	cpu := func() float64 {
		var usage syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
		return float64(usage.Utime.Nano() + usage.Stime.Nano())
	}
	before := cpu()
	if r := run(b, s, in(b.TempDir(), 0)); r.Standings[0].Ends["shut_in"] != uint64(b.N) {
		b.Fatalf("%+v", r.Standings[0])
	}
	b.ReportMetric((cpu()-before)/1e3/float64(b.N*2*598), "CPU-µs/move")
}

func TestCodinGameLinesAreReadAsItsRunnerDoes(t *testing.T) {
	const turn = "read n; read a; read b; "
	starts := []bitboard.Map{{Width: 30, Height: 20, Starts: []bitboard.Cell{{X: 5, Y: 10}, {X: 5, Y: 3}}}}
	for _, body := range []string{turn + `printf 'LEFT\r'`, turn + `printf 'LEFT\r\nLEFT\n'; ` + turn + ":", "echo LEFT"} {
		dir := t.TempDir()
		left := script("while :; do " + body + "; done")
		run(t, Study{Bots: []string{left, left}, Rules: bitboard.CodinGame, Games: 2, Maps: starts, MoveTime: time.Minute}, in(dir, 1))
		if n := strings.Count(gamesOf(dir), `"moves":"LLLLLLLLLLx"`); n != 2 {
			t.Errorf("%s: %s", body, gamesOf(dir))
		}
	}
}

// A scheduler may signal the bots of a job before its referee.
func TestTheSignalThatEndsTheJobIsNoCrash(t *testing.T) {
	for _, dying := range []string{"kill -TERM $$", "kill -KILL $$", "exit 143", "exit 0", "echo bye"} {
		dir := t.TempDir()
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			for ctx.Err() == nil {
				if _, err := os.Stat(dir + "/dying"); err == nil {
					time.AfterFunc(20*time.Millisecond, cancel)
				}
				time.Sleep(time.Millisecond)
			}
		}()
		var notices string
		o := in(dir+"/match", 1)
		o.Notice = func(text string) { notices += text }
		s := Study{Bots: []string{script("turn; echo U; turn; : >" + dir + "/dying; " + dying), "wall-hugger"}, Games: 2, Maps: lanes}
		if r, err := s.Run(ctx, o); !errors.Is(err, context.Canceled) || r.Games > 0 || notices != "" {
			t.Errorf("%s: %d games, with the notices %q; error %v", dying, r.Games, notices, err)
		}
		cancel()
	}
}

const climber = "#!/bin/sh\nwhile read -r a; do for i in 1 2 3 4 5; do read -r a; done; echo U; done\n"

func TestAProgramThatChangesDuringARunEndsIt(t *testing.T) {
	t.Chdir(t.TempDir())
	_ = os.WriteFile("bot.sh", []byte(climber), 0o666)
	s, o := Study{Bots: []string{"exec:sh bot.sh", "random"}, Games: 20, Maps: lanes, SPRT: &stats.SPRT{Elo1: 1}}, in("match", 1)
	o.OnPair = func(Test) { _ = os.WriteFile("bot.sh", []byte(climber+"# better\n"), 0o666) }
	r, err := s.Run(t.Context(), o)
	if _, loadErr := load(t, "match", 3); !errors.Is(err, bot.ErrChanged) || r.Games != 2 || loadErr == nil {
		t.Errorf("%d games; error %v", r.Games, err)
	}
	_ = os.WriteFile("bot.sh", []byte(climber), 0o666)
	o.OnPair = func(Test) { _ = os.Chtimes("bot.sh", time.Now(), time.Now()) } // That is no change.
	if r := run(t, s, o); r.Games != 20 {
		t.Errorf("%d games after it was put back", r.Games)
	}
}

func TestShardsOfTwoVersionsAreNotMerged(t *testing.T) {
	t.Chdir(t.TempDir())
	s := Study{Bots: []string{"exec:sh bot.sh", "random"}, Games: 8, Maps: lanes}
	for i, dir := range []string{"here", "there"} {
		_ = os.WriteFile("bot.sh", []byte(climber+"# "+dir), 0o666)
		run(t, s, Options{Storage: tourney.Storage{Dir: dir, Shard: tourney.Shard{Index: i, Count: 2}}})
	}
	_ = os.Rename("there/journal/shard-1-of-2.journal", "here/journal/shard-1-of-2.journal")
	if _, err := Merge(t.Context(), "here", Options{}); !errors.Is(err, bot.ErrChanged) || gamesOf("here") != "" {
		t.Errorf("error %v", err)
	}
	if r, err := Merge(t.Context(), "here", Options{AllowChanged: true}); err != nil || r.Games != 8 {
		t.Errorf("%d games; error %v", r.Games, err)
	}
}
