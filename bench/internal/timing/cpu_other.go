//go:build !unix

package timing

import "time"

// cpuTime is unknown here, so the time on the wall counts.
func cpuTime() time.Duration { return 0 }
