#!/usr/bin/env bash
# Plays the experiment in shards under GNU parallel, then joins them in ./results.
#
#   examples/shards/parallel.sh 4 --gvgai gvgai
#
# The arguments after the number of shards go to `gameplan thesis`. Run it again to resume.
set -euo pipefail
shards=$1
shift

seq 0 $((shards - 1)) |
    parallel --quote --halt soon,fail=1 gameplan thesis "$@" --jobs 1 --shard "{}/$shards" --out "shards/{}"
gameplan merge $(seq -f 'shards/%g' 0 $((shards - 1))) --out results
