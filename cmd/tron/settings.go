package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bench"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/internal/sheet"
	"github.com/tron/tron/search"
)

const (
	settingsVariable = "TRON_SETTINGS"
	settingsFormat   = "1"
)

// settings are the lines "key = value" of a file. All keys but format and machine name a flag.
type settings map[string]string

func addSettingsFlag(cmd *cobra.Command) {
	var path string
	cli.Flag(cmd, &path, "settings", "FILE", "take what no flag gives from this file of tron tune (default: $"+settingsVariable+")", cli.Text)
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		take := func(key string) bool { return takesSetting(cmd, key) }
		if path != "" {
			return cli.Usage("settings", useSettings(cmd, path, cmd, take))
		}
		if err := useSettings(cmd, strings.TrimSpace(os.Getenv(settingsVariable)), cmd, take); err != nil {
			return cli.Usagef("", "%s: %w", settingsVariable, err)
		}
		return nil
	}
}

// takesSetting is false where a flag means something else than it does for one paranoid search.
func takesSetting(cmd *cobra.Command, key string) bool {
	is := func(names ...string) bool { return slices.Contains(names, cmd.Name()) }
	bots := is("bot") || cli.Changes(cmd, "bot") // Their threads and tables can change their moves.
	switch key {
	case "threads": // In a study they are workers. For tune they are the most to try, as the table is.
		return !bots && !is("sweep", "match", "analyze", "census", "verify", "tune")
	case "hash":
		return !bots && !is("solve", "census", "tune")
	case "kernel":
		return !is("verify", "tune")
	}
	return true
}

// useSettings reads a file, if one is named. What take picks from it becomes the default of
// the target's flag of that name.
func useSettings(cmd *cobra.Command, path string, target *cobra.Command, take func(key string) bool) error {
	if path == "" {
		return nil
	}
	s, err := cli.Interruptible(cmd.Context(), func() (settings, error) { return cli.File(readSettings)(path) })
	if err != nil {
		return err
	}
	cli.Noticef(cmd, "settings: %s", path)
	if s["machine"] != "" && s["machine"] != bench.Machine() {
		cli.Noticef(cmd, "these settings are from another machine (%s); tron tune may find better ones here", s["machine"])
	}
	for key, value := range s {
		flag := target.Flag(key)
		if flag == nil || key == "format" || cli.Given(target, key) || !take(key) {
			continue
		}
		flag.Changed = false              // It may have been given empty.
		if flag.Value.Set(value) != nil { // Only a kernel can still fail.
			cli.Noticef(cmd, "this CPU lacks the kernel %s, so the fastest that it has is used", value)
		}
	}
	return nil
}

func readSettings(r io.Reader) (settings, error) {
	s, lines := settings{}, sheet.NewLines(r)
	for lines.Next() {
		line, _, _ := strings.Cut(string(lines.Bytes()), "#")
		if err := s.add(strings.TrimSpace(line)); err != nil {
			return nil, fmt.Errorf("line %d: %w", lines.Number, err)
		}
	}
	if s["format"] == "" {
		return nil, cmp.Or(lines.Err(), fmt.Errorf(`it is no file of settings, which has a line "format = %s"`, settingsFormat))
	}
	return s, lines.Err()
}

func (s settings) add(line string) error {
	if line == "" {
		return nil
	}
	key, value, _ := strings.Cut(line, "=")
	key, value = strings.ToLower(strings.TrimSpace(key)), strings.Trim(strings.TrimSpace(value), `"`)
	flag := new(engineFlags).bareCommand().Flag(key)
	var err error
	switch {
	case value == "":
		return fmt.Errorf(`%.60q is not a setting, such as "hash = 64"`, line)
	case s[key] != "" && s[key] != value:
		err = fmt.Errorf("it is given twice, as %q and as %q", s[key], value)
	case key == "format" && value != settingsFormat:
		err = fmt.Errorf("it is %.20q, and this version reads format %s", value, settingsFormat)
	case key == "format" || key == "machine":
	case key == "kernel":
		_, err = bitboard.ParseKernel(value) // It may be another CPU's.
	case flag == nil:
		err = errors.New("there is no such setting; give kernel, hash, threads or a knob such as roam-depth")
	default:
		err = flag.Value.Set(value)
	}
	if err != nil {
		return fmt.Errorf("%.60s: %w", key, err)
	}
	s[key] = value
	return nil
}

func writeSettings(w io.Writer, o search.Options) {
	fmt.Fprintf(w, "# Settings from tron tune, for --settings or %s.\n", settingsVariable)
	fmt.Fprintf(w, "format = %s\nmachine = %s\n", settingsFormat, bench.Machine())
	for flag := range slices.Chunk(strings.Fields(bench.Flags(o)), 2) {
		fmt.Fprintf(w, "%s = %s\n", strings.TrimPrefix(flag[0], "--"), flag[1])
	}
}
