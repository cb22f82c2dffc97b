package program

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"

	"github.com/kballard/go-shellquote"
)

// Fingerprint returns a hash of each file that a command names: its program, and
// scripts or data among its arguments, also within those of a shell. Files that the
// program finds by itself, such as its libraries, are not known here.
func Fingerprint(ctx context.Context, command []string) (map[string]string, error) {
	hashes := map[string]string{}
	add := func(name, path string) {
		if hash, ok := hashFile(ctx, path); ok {
			hashes[name] = hash
		}
	}
	addProgram := func(name string) {
		if path, err := exec.LookPath(name); err == nil {
			add(name, path)
		}
	}
	addProgram(command[0])
	for _, argument := range command[1:] {
		add(argument, argument)
		words, _ := shellquote.Split(argument) // What a shell cannot split has no words.
		for i, word := range words {
			if i > 0 && strings.HasSuffix(words[i-1], ">") { // The bot writes this file.
				continue
			}
			word = strings.Trim(word[strings.IndexByte(word, '=')+1:], ";&|<()")
			for _, suffix := range []string{"", ".py", ".js", ".class"} { // Interpreters let these be left out.
				if hashes[word+suffix] == "" {
					add(word+suffix, word+suffix)
				}
			}
		}
	}
	return hashes, ctx.Err()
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
