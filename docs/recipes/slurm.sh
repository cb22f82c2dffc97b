#!/bin/sh
# Runs a study as a Slurm job array, one shard to a task, and then merges it.
# Usage: slurm.sh DIR SHARDS COMMAND FLAGS...
#    as: slurm.sh study 100 sweep --seed 1 --games 10000000
# Run it again to resume. Set the partition and the time limit as usual, for
# example with SBATCH_PARTITION and SBATCH_TIMELIMIT, and each task's cores with CORES.
set -eu
dir=$1 shards=$2
shift 2
mkdir -p "$dir"

array=$(sbatch --parsable --array="0-$((shards - 1))" --cpus-per-task="${CORES:-1}" \
	--chdir="$PWD" --output="$dir/slurm-%a.log" /dev/stdin "$dir" "$shards" "$@" <<'TASK'
#!/bin/sh
dir=$1 shards=$2
shift 2
exec tron "$@" --out "$dir" --shard "$SLURM_ARRAY_TASK_ID/$shards" --threads "$SLURM_CPUS_PER_TASK"
TASK
)

# After any ending, so that the log names the shards that did not finish.
sbatch --dependency="afterany:${array%%;*}" --chdir="$PWD" --output="$dir/merge.log" /dev/stdin "$dir" <<'TASK'
#!/bin/sh
exec tron merge "$1"
TASK
