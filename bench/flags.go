package bench

import (
	"fmt"
	"strconv"

	"github.com/tron/tron/internal/technique"
	"github.com/tron/tron/search"
)

// Flags returns the flags of the tron command that give an engine these options. A
// simulation must be an [Interleaving].
func Flags(o search.Options) string {
	hash := strconv.Itoa(o.TableBytes >> 20)
	if o.TableBytes%(1<<20) != 0 {
		hash = fmt.Sprintf("%dB", o.TableBytes)
	}
	flags := fmt.Sprintf("--kernel %v --hash %s --threads %d", o.Kernel, hash, max(o.Threads, 1))
	if o.Simulation != nil {
		flags += fmt.Sprint(" --interleaving ", o.Simulation.Seed)
	}
	usual := search.DefaultTuning()
	for _, t := range technique.All {
		switch {
		case t.Depth == nil:
			if t.IsOff(o.Tuning) {
				flags += " --" + t.Flag
			}
		case t.IsOff(o.Tuning):
			flags += " --" + t.Flag + " off"
		case *t.Depth(&o.Tuning) != 0 && *t.Depth(&o.Tuning) != *t.Depth(&usual):
			flags += fmt.Sprintf(" --%s %d", t.Flag, *t.Depth(&o.Tuning))
		}
	}
	return flags
}
