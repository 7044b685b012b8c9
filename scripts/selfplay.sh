#!/usr/bin/env bash
# Lets the engine play a whole game against itself through a pipe, and prints its moves and result.
#
#     scripts/selfplay.sh [LIMIT...]      for example: scripts/selfplay.sh depth 8
#
# MUEHLE names the engine if it is not on PATH.
set -euo pipefail

limit=${*:-movetime 100}
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
mkfifo "$folder/commands" "$folder/answers"
"${MUEHLE:-muehle}" --strict <"$folder/commands" >"$folder/answers" &
engine=$!
exec 3>"$folder/commands" 4<"$folder/answers"

take_turn() {
    printf 'go %s play\nquery gameover\n' "$limit" >&3
}

take_turn
while read -r word rest <&4; do
    case "$word $rest" in
    played* | result*) echo "$rest" ;;
    "response false") take_turn ;;
    "response true") exec 3>&- ;;
    esac
done
wait "$engine"
