package trial

import (
	"fmt"
	"strconv"

	"github.com/tron/tron/search"
)

// Flags returns the flags of the tron command that give an engine these options. A
// simulation must be one that --interleaving gives.
func Flags(o search.Options) string {
	hash := strconv.Itoa(o.TableBytes >> 20)
	if o.TableBytes%(1<<20) != 0 {
		hash = fmt.Sprintf("%dB", o.TableBytes)
	}
	flags := fmt.Sprintf("--kernel %v --hash %s --threads %d", o.Kernel, hash, max(o.Threads, 1))
	if o.Simulation != nil {
		flags += fmt.Sprint(" --interleaving ", o.Simulation.Seed)
	}
	for _, t := range search.Techniques {
		if depth := *t.Depth(&o.Tuning); depth >= search.Off {
			flags += fmt.Sprintf(" --%s-depth off", t.Name)
		} else if depth != 0 && depth != t.Default {
			flags += fmt.Sprintf(" --%s-depth %d", t.Name, depth)
		}
	}
	return flags
}

// Doublings returns the powers of two below most, and most.
func Doublings(most int) (counts []int) {
	for n := 1; n < most; n *= 2 {
		counts = append(counts, n)
	}
	return append(counts, max(most, 1))
}
