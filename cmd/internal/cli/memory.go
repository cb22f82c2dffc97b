package cli

import (
	"fmt"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// Memory returns the bytes that this process may use: the machine's, or less in a
// container or a Slurm job that its cgroup limits.
func Memory() (uint64, error) {
	machine, err := memlimit.FromSystem()
	if err != nil {
		return 0, fmt.Errorf("the size of this machine's memory is unknown: %w", err)
	}
	limit, err := memlimit.FromCgroup()
	if err != nil { // It has no limit, or no cgroup.
		return machine, nil
	}
	return min(machine, limit), nil
}
