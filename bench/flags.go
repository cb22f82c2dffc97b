package bench

import (
	"fmt"
	"strconv"

	"github.com/tron/tron/search"
)

// Flags returns the flags of the tron command that give an engine these options.
func Flags(o search.Options) string {
	hash := strconv.Itoa(o.TableBytes >> 20)
	if o.TableBytes%(1<<20) != 0 {
		hash = fmt.Sprintf("%dB", o.TableBytes)
	}
	flags := fmt.Sprintf("--kernel %v --hash %s --threads %d", o.Kernel, hash, max(o.Threads, 1))

	t, usual := o.Tuning, search.DefaultTuning()
	depth := func(name string, depth, usual int) {
		if depth >= search.Off {
			flags += " --" + name + " off"
		} else if depth != 0 && depth != usual {
			flags += fmt.Sprintf(" --%s %d", name, depth)
		}
	}
	depth("table-depth", t.TableDepth, usual.TableDepth)
	depth("reach-depth", t.ReachDepth, usual.ReachDepth)
	depth("plan-depth", t.PlanDepth, usual.PlanDepth)
	depth("split-depth", t.SplitDepth, usual.SplitDepth)
	depth("deepen-depth", t.DeepenDepth, usual.DeepenDepth)
	if t.NoHistory {
		flags += " --no-history"
	}
	if t.NoNullWindow {
		flags += " --no-null-window"
	}
	return flags
}
