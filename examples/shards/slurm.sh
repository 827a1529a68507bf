#!/usr/bin/env bash
# Plays an experiment as a Slurm job array. A second job joins the shards in ./results:
#
#   job=$(sbatch --parsable examples/shards/slurm.sh --gvgai gvgai)
#   sbatch --dependency="afterany:$job" --wrap 'gameplan merge shards/* --out results'
#
# The arguments go to `gameplan thesis`, or to `gameplan compare` if that is the first of them.
#
# If a shard fails or runs out of time, `merge` writes nothing and names the shard. Its finished runs
# are safe. Resume it with the same arguments, and with more --time or --mem-per-cpu if it lacked those:
#
#   job=$(sbatch --parsable --array=5 examples/shards/slurm.sh --gvgai gvgai)
#
# Then submit the merge again. Do not change the number of shards meanwhile.
#
# Each CPU plays one game at a time, and a search of `cluster-best` or `general` takes up to 1.5 GB.
#SBATCH --array=0-7
#SBATCH --cpus-per-task=2
#SBATCH --mem-per-cpu=2G
#SBATCH --time=00:30:00
set -euo pipefail
shards=8
[ "${1:-}" = compare ] || set -- thesis "$@"

gameplan "$@" --jobs "${SLURM_CPUS_PER_TASK:-1}" \
    --shard "$SLURM_ARRAY_TASK_ID/$shards" --out "shards/$SLURM_ARRAY_TASK_ID"
