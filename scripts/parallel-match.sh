#!/usr/bin/env bash
# Plays a match in shards under GNU parallel, here or over ssh, and merges them.
#
#   parallel-match.sh SHARDS FOLDER [PARALLEL_OPTION...] -- MATCH_FLAG...
#   parallel-match.sh 8 parts --sshlogin 4/alpha,4/beta -- --engine cmd=new ... --rounds 4000
#
# The parts end up in FOLDER, and running it again plays only what they lack. Every machine needs
# muehle (or $MUEHLE) and the engines under the same names.
set -euo pipefail

usage() {
    echo "usage: $0 SHARDS FOLDER [PARALLEL_OPTION...] -- MATCH_FLAG..." >&2
    exit 2
}

[[ $# -ge 3 && $1 =~ ^[1-9][0-9]*$ ]] || usage
shards=$1 folder=$2
shift 2
options=()
while [[ $# -gt 0 && $1 != -- ]]; do
    options+=("$1")
    shift
done
[[ $# -gt 1 ]] || usage
shift
muehle=${MUEHLE:-muehle}

# A part travels to its machine and back, so it must exist, and a shard can resume anywhere.
mkdir -p "$folder"
parts=()
for ((shard = 1; shard <= shards; shard++)); do
    parts+=("$folder/part-$shard-of-$shards.pgn")
done
touch "${parts[@]}"

status=0
parallel --quote --line-buffer --tagstring 'shard {#}:' --transferfile {} --return {} \
    ${options[@]+"${options[@]}"} \
    "$muehle" match "$@" --shard "{#}/$shards" --pgn {} ::: "${parts[@]}" >&2 || status=$?
"$muehle" report "${parts[@]}"
exit "$status"
