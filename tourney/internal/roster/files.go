package roster

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
)

// filesOf returns the path of each file that a command may name, by that name: its program,
// and scripts or data among its arguments, also within those of a shell. Files that the
// program finds by itself, such as its libraries, are not known here.
func filesOf(command []string) map[string]string {
	paths := map[string]string{}
	for _, argument := range command[1:] {
		paths[argument] = argument
		words, _ := shellquote.Split(argument) // What a shell cannot split has no words.
		for i, word := range words {
			if i > 0 && strings.HasSuffix(words[i-1], ">") { // The bot writes this file.
				continue
			}
			word = strings.Trim(word[strings.IndexByte(word, '=')+1:], ";&|<()")
			for _, suffix := range []string{"", ".py", ".js", ".class"} { // Interpreters let these be left out.
				paths[word+suffix] = word + suffix
			}
		}
	}
	paths[command[0]], _ = exec.LookPath(command[0])
	return paths
}

// A fingerprint is a hash of each of a program's files by its name, or a registered bot's version under [versionKey].
type fingerprint = map[string]string

const versionKey = "version"

// A program is a bot's files, as they were when they were last looked at.
type program struct {
	paths  map[string]string // nil for a registered bot
	stats  string            // their sizes and times, which are cheap to ask for
	hashes fingerprint
}

// look renews the hashes if a file has been touched.
func (p *program) look(ctx context.Context) error {
	var stats []any
	for _, name := range slices.Sorted(maps.Keys(p.paths)) {
		if info, err := os.Stat(p.paths[name]); err == nil {
			stats = append(stats, name, info.Size(), info.ModTime().UnixNano())
		}
	}
	if p.paths == nil || fmt.Sprint(stats) == p.stats {
		return nil
	}
	p.stats, p.hashes = fmt.Sprint(stats), fingerprint{}
	for name, path := range p.paths {
		if hash, ok := hashFile(ctx, path); ok {
			p.hashes[name] = hash
		}
	}
	return ctx.Err()
}

// keepTo leaves out the files that an earlier fingerprint lacks, such as a log that the bot has written since.
func (p *program) keepTo(earlier fingerprint) {
	isNew := func(name, _ string) bool { return earlier[name] == "" }
	maps.DeleteFunc(p.paths, isNew)
	maps.DeleteFunc(p.hashes, isNew)
}

func hashFile(ctx context.Context, path string) (hash string, ok bool) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || strings.HasPrefix(path, "/dev/") { // /dev/stderr may lead to a log.
		return "", false
	}
	file, err := os.Open(path)
	if err != nil {
		return "", false
	}
	defer file.Close()
	defer context.AfterFunc(ctx, func() { file.Close() })()
	sum := sha256.New()
	_, err = io.Copy(sum, file)
	return fmt.Sprintf("%.16x", sum.Sum(nil)), err == nil
}
