package cli

import (
	"github.com/spf13/cobra"

	"github.com/tron/tron/bench/profile"
	"github.com/tron/tron/internal/printable"
)

// profiler is the --profile and --profile-dir flags, which every command has.
type profiler struct {
	mode, dir string
	recording *profile.Recording
}

func (p *profiler) add(root *cobra.Command) {
	p.dir = "profiles"
	holder := new(cobra.Command)
	Choice(holder, &p.mode, "profile", "record a profile of the command", profile.Modes()...)
	Flag(holder, &p.dir, "profile-dir", "DIR", "the folder for the profile (default profiles)", Text)
	root.PersistentFlags().AddFlagSet(holder.Flags())
}

func (p *profiler) start() (err error) {
	if p.mode != "" {
		p.recording, err = profile.Start(p.mode, p.dir)
	}
	return Usage("profile-dir", err)
}

func (p *profiler) stop(cmd *cobra.Command) error {
	if p.recording == nil {
		return nil
	}
	path, err := p.recording.Stop()
	if err == nil {
		Noticef(cmd, "open the profile with: %s %s", p.recording.Viewer(), printable.Path(path))
	}
	return err
}
