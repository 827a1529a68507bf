#!/usr/bin/env bash
# Plays an experiment in shards under GNU parallel, then joins them in ./results.
#
#   examples/shards/parallel.sh 4 --gvgai gvgai
#   examples/shards/parallel.sh 4 compare --games levels --agents mcts general
#
# The arguments after the number of shards go to `gameplan thesis`, or to `gameplan compare` if that
# is the first of them. Run it again to resume.
set -euo pipefail
shards=$1
shift
[ "${1:-}" = compare ] || set -- thesis "$@"

seq 0 $((shards - 1)) |
    parallel --quote --halt soon,fail=1 gameplan "$@" --jobs 1 --shard "{}/$shards" --out "shards/{}"
gameplan merge $(seq -f 'shards/%g' 0 $((shards - 1))) --out results
