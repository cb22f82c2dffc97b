//go:build integration

package browsertest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// A tab is a page in Chromium, with all that it should not have done.
type tab struct {
	*testing.T
	ctx    context.Context
	lock   sync.Mutex
	faults []string
}

func openTab(t *testing.T) *tab {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true))...)
	t.Cleanup(cancel)
	b := &tab{T: t}
	b.ctx, cancel = chromedp.NewContext(ctx, chromedp.WithListener(b.hear))
	t.Cleanup(cancel)
	return b
}

func (b *tab) hear(event any) {
	b.lock.Lock()
	defer b.lock.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		if e.Type != network.ResourceTypeDocument && !strings.HasPrefix(e.Request.URL, "data:") {
			b.faults = append(b.faults, "request for "+e.Request.URL)
		}
	case *log.EventEntryAdded:
		b.faults = append(b.faults, "console: "+e.Entry.Text)
	case *runtime.EventConsoleAPICalled:
		b.faults = append(b.faults, fmt.Sprint("console: ", e.Type))
	case *runtime.EventExceptionThrown:
		b.faults = append(b.faults, "exception: "+e.ExceptionDetails.Text)
	}
}

// expect takes some steps, and then checks the text of an expression.
func (b *tab) expect(expression, want string, steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
	if got, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")")); err != nil || !strings.Contains(got, want) {
		b.Fatalf("%s is %.300q, which lacks %q; error %v", expression, got, want, err)
	}
}

func (b *tab) takeFaults() string {
	b.expect("1", "1") // all events have arrived by its answer
	b.lock.Lock()
	defer b.lock.Unlock()
	faults := strings.Join(b.faults, "\n")
	b.faults = nil
	return faults
}

func click(selector chromedp.CSS) chromedp.Action[chromedp.Void] { return chromedp.Click(selector) }

func TestBrowser(t *testing.T) {
	dir, b := t.TempDir(), openTab(t)
	open := func(name string) chromedp.Action[chromedp.Void] {
		return chromedp.Navigate("file://" + filepath.Join(dir, name))
	}
	tron := func(args string) {
		cmd := exec.Command("tron", strings.Fields(args)...)
		cmd.Dir = dir
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", args, err, out)
		}
	}
	const status, key = "byId('status').textContent", "[...document.querySelectorAll('.state')].map(e => e.textContent)"
	const heads = "[...document.querySelectorAll('.head')].map(e => e.getAttribute('transform') + (e.getAttribute('display') == 'none'))"

	tron("play --html game.html")
	b.expect(status, "Turn 0 of 37", open("game.html"))
	b.expect(status, "Turn 1 of 37: player 0 moves up, with value", click("#next"))
	b.expect(status, "Turn 3 of", chromedp.KeyEvent(kb.ArrowRight+kb.ArrowRight+kb.ArrowRight+kb.ArrowLeft))
	b.expect(status, "Turn 37 of 37: player 0 is out", chromedp.KeyEvent(kb.End+kb.ArrowRight))
	b.expect("parts('territory')[1].getBBox().width > 0", "true")
	b.expect("parts('territory')[1].getBBox().width == 0", "true", click("#overlay"))
	b.expect("/Turn (1[5-9]|2[0-2]) /.test("+status+")", "true", click("#turn")) // the middle of the slider
	b.expect("byId('play').textContent", "Pause", chromedp.KeyEvent(kb.End+kb.ArrowLeft+kb.ArrowLeft+kb.ArrowLeft+kb.ArrowLeft+" "))
	if _, err := chromedp.Run(b.ctx, chromedp.Poll[bool](status+".startsWith('Turn 37') && byId('play').textContent == 'Play'")); err != nil {
		t.Errorf("playing to the end: %v", err)
	}

	// The page's script and the SVG must draw the same board.
	const name = "<img/src>"
	tron("match --rules codingame --seats 3 --bot " + name + "=random --bot wall-hugger --bot paranoid --games 3 --seed 1 --out match")
	tron("play --from match --game 1 --html match.html --svg match.svg")
	b.expect("document.documentElement.textContent", name, open("match.svg"))
	drawn, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+key+"+"+heads+")"))
	b.expect(key+"+"+heads, drawn, open("match.html"), click("#last"))
	b.expect("document.images.length == 0", "true")

	// The page of a search steps through its line and no further, and ends as the picture does.
	tron("search --size 5 --members 1,1 --moves RL --value margin --depth 3..40 --html line.html --svg line.svg")
	b.expect("document.documentElement.textContent", "margin for coalition 0: wins in", open("line.svg"))
	lineEnd, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+key+"+"+heads+")"))
	b.expect(status, "Turn 2 of", open("line.html"), click("#back"))
	b.expect(heads, "translate(1 4)false,translate(3 0)false")
	b.expect(status, "Turn 3 of", chromedp.KeyEvent(kb.ArrowRight))
	b.expect(status, "player 1 is out", click("#last"))
	b.expect(key+"+"+heads, lineEnd)
	b.expect(status, "Turn 2 of", chromedp.KeyEvent(kb.Home))
	const marks = "[...document.querySelectorAll('#depths circle')]"
	b.expect(marks+".length+' '+"+marks+"[0].textContent", "38 depth 3: ")
	b.expect(marks+".at(-1).textContent", "wins in")
	b.expect(marks+".every(c => c.cy.baseVal.value >= "+marks+".at(-1).cy.baseVal.value)", "true")

	// A click on a loss shows the position before that move, and the command that checks it.
	const command, verdict = "byId('command').textContent", "byId('verdict').textContent"
	tron("analyze --size 5 --members 1,1 --moves RLUDLL --html analysis.html")
	b.expect(verdict, "In turn 1, player 0 plays R", open("analysis.html"))
	b.expect(verdict, "In turn 5, player 0 plays L and loses 2: U is worth 4 (throws away a win", click(`#losses [data-turn="4"]`))
	b.expect(status, "Turn 4 of 6")
	b.expect(heads, "translate(1 3)false,translate(3 1)false")
	b.expect(command+"+'$'", `tron solve --for 0 --size 5 --order "0 1" --first 0 --locations "0,0 4,4" --moves=RLUD$`)
	b.expect(command+"+'$'", "--moves=RLU$", chromedp.KeyEvent(kb.ArrowLeft))
	b.expect(verdict, "No move follows", chromedp.KeyEvent(kb.End))
	b.expect(status, "Turn 4 of 6", click("#worst button"))
	tron("analyze --from match --depth 4 --html bots.html")
	b.expect("document.body.textContent", name, open("bots.html"))

	tron("sweep --games 20 --seed 1 --out <img>")
	tron("census --size 4 --out census")
	tron("report <img> census --by first,distance --html report.html")
	b.expect("document.body.textContent", "From <img>, census", open("report.html"))
	b.expect("document.querySelectorAll('figure svg').length > 8 && document.images.length == 0", "true")
	if faults := b.takeFaults(); faults != "" || !strings.Contains(drawn, "out") {
		t.Errorf("%s\nplayers: %s", faults, drawn)
	}

	// A page that misbehaves must be noticed.
	if err := os.WriteFile(filepath.Join(dir, "bad.html"), []byte(`<img src="none.png"><script>oops()</script>`), 0o666); err != nil {
		t.Fatal(err)
	}
	b.expect("document.images.length", "1", open("bad.html"))
	if faults := b.takeFaults(); !strings.Contains(faults, "request for") || !strings.Contains(faults, "exception") {
		t.Errorf("only noticed: %s", faults)
	}
}
