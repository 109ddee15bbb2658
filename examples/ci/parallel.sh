#!/usr/bin/env bash
# parallel.sh SHARDS [VERIFY ARGUMENT...]: runs `boltzcheck verify` in shards under GNU parallel, and joins
# them into certificate.json and report.html. It exits as a single run would.
#
# For several machines, install boltzcheck on each and set PARALLEL='--sshlogin one,two'. Results come back
# on standard output, so the machines share no disk; any .proof files must be at the same path on each.
set -euo pipefail
shards=${1:?usage: parallel.sh SHARDS [VERIFY ARGUMENT...]}
shift

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# A shard with a false claim fails, but it still has its results. `report` refuses one that has none.
seq "$shards" | parallel --quote --results "$folder/{}-shard" \
    boltzcheck verify "$@" --shard "{}/$shards" --jobs 1 --json - >/dev/null || true

boltzcheck report "$folder"/*-shard --json certificate.json --html report.html
