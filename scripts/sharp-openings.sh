#!/usr/bin/env bash
# Makes the built-in openings of `muehle match` again. It needs the tables of both rule sets.
# MUEHLE names the program if it is not on PATH.
set -euo pipefail

folder=$(dirname "$0")/../src/arena/openings
for rules in house standard; do
    # An even and an odd length, so that each colour is the one to move.
    openings=$(for plies in 6 7; do
        "${MUEHLE:-muehle}" openings random "plies=$plies" value=sharp --rules "$rules" \
            --count 500 --bare || exit
    done)
    printf '# Made by scripts/sharp-openings.sh\n%s\n' "${openings//startpos moves /}" \
        >"$folder/sharp-$rules.txt"
done
