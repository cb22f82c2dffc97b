package cli

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"strconv"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// Memory returns the bytes that this process may use: the machine's, or less in a
// container, in a Slurm job or under ulimit.
func Memory() (uint64, error) {
	machine, err := memlimit.FromSystem()
	if err != nil {
		return 0, fmt.Errorf("the size of this machine's memory is unknown: %w", err)
	}
	container, err := memlimit.FromCgroup()
	if err != nil { // It has no limit, or no cgroup.
		container = math.MaxUint64
	}
	return min(machine, container, slurmMemory(), addressSpaceLeft()), nil
}

// slurmMemory returns what a job has on this node. By default Slurm gives it no cgroup.
func slurmMemory() uint64 {
	number := func(name string) uint64 {
		n, _ := strconv.ParseUint(os.Getenv(name), 10, 32) // It is 0 outside a job, and for the whole node.
		return n
	}
	mib := cmp.Or(number("SLURM_MEM_PER_NODE"), number("SLURM_MEM_PER_CPU")*max(number("SLURM_CPUS_ON_NODE"), 1))
	return cmp.Or(mib<<20, math.MaxUint64)
}
