//go:build integration

// Package browsertest tries tron's pages in Chromium. It is a module of its own, so that
// those who import tron do not depend on chromedp.
package browsertest

import (
	"log"
	"os"
	"os/exec"
	"testing"
)

// TestMain builds tron, and puts it first on the PATH.
func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "browsertest")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	out, err := exec.Command("go", "build", "-C", "../../tron", "-o", dir, ".").CombinedOutput()
	if err != nil {
		log.Panicf("%v\n%s", err, out)
	}
	os.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	m.Run()
}
