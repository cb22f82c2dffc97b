#!/bin/sh
# Runs a study as Slurm job arrays, one shard to a task, and then merges it.
# Usage: slurm.sh DIR SHARDS COMMAND FLAGS...
#    as: slurm.sh study 100 sweep --seed 1 --games 10000000
# Run it again to resume. Set the partition and the time limit as usual, for example with
# SBATCH_PARTITION and SBATCH_TIMELIMIT. CORES is each task's cores, and TASKS the most
# tasks in one array, which the cluster's MaxArraySize limits: by default to 1,001.
set -eu
dir=$1 shards=$2
shift 2
mkdir -p "$dir"

first=0 arrays=
while [ "$first" -lt "$shards" ]; do
	tasks=$((shards - first < ${TASKS:-1000} ? shards - first : ${TASKS:-1000}))
	# A log is named by its array and its task, so neither another array nor a later run overwrites it.
	# With exec, the signal that ends the job goes to tron itself.
	array=$(sbatch --parsable --array="0-$((tasks - 1))" --cpus-per-task="${CORES:-1}" \
		--chdir="$PWD" --output="$dir/slurm-%A_%a.log" /dev/stdin "$dir" "$first" "$shards" "$@" <<'TASK'
#!/bin/sh
dir=$1 shard=$(($2 + SLURM_ARRAY_TASK_ID))/$3
shift 3
exec tron "$@" --out "$dir" --shard "$shard" --threads "$SLURM_CPUS_PER_TASK"
TASK
	)
	arrays=$arrays:${array%%;*}
	first=$((first + tasks))
done

# The merge runs after any ending, so that its log names the shards that did not finish.
sbatch --dependency="afterany$arrays" --chdir="$PWD" --output="$dir/merge.log" /dev/stdin "$dir" <<'TASK'
#!/bin/sh
exec tron merge "$1"
TASK
