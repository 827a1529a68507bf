#!/usr/bin/env bash
# Plays the experiment as a Slurm job array. A second job joins the shards in ./results:
#
#   job=$(sbatch --parsable examples/shards/slurm.sh --gvgai gvgai)
#   sbatch --dependency="afterok:$job" --wrap 'gameplan merge shards/* --out results'
#
# The arguments go to `gameplan thesis`. If shard 5 runs out of time, `sbatch --array=5` resumes it.
#SBATCH --array=0-7
#SBATCH --cpus-per-task=2
#SBATCH --mem=2G
#SBATCH --time=00:30:00
set -euo pipefail
shards=8

gameplan thesis "$@" --jobs "${SLURM_CPUS_PER_TASK:-1}" \
    --shard "$SLURM_ARRAY_TASK_ID/$shards" --out "shards/$SLURM_ARRAY_TASK_ID"
