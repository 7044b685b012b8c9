#!/bin/sh
# An engine that misbehaves when it is asked for a move, and otherwise passes all on to muehle.
# Usage: mock.sh MUEHLE MODE [FILE]
muehle=$1 mode=$2 file=${3-}
exec 3>&1

# Fails if the engine is to search after all.
misbehave() {
    case $mode in
    silent) ;;
    slow) sleep 0.2; return 1 ;;
    illegal) echo 'bestmove a1-g7' >&3 ;;
    # Always plays the move that stands in place of FILE.
    stubborn) echo "bestmove $file" >&3 ;;
    pondering) printf 'info depth 3 pv d6 score eval 15\nbestmove d6 ponder f4\n' >&3 ;;
    garbage) printf 'bestmove \377}]"\n' >&3 ;;
    chatty) yes 'info depth 1 string chatter' | head -n 2000 >&3; return 1 ;;
    flood) yes 'info depth 1 score cp 1 pv a1' >&3 ;;
    flood-answers) yes readyok >&3 ;;
    flood-one-line) cat /dev/zero >&3 ;;
    flood-stderr) yes noise >&2 ;;
    dying) echo 'out of luck' >&2; exit 3 ;;
    dying-once) [ -e "$file" ] && return 1; : >"$file"; exit 3 ;;
    # Silent in its fourth game; FILE has a line for each.
    stalling) [ "$(wc -l <"$file")" -eq 4 ] ;;
    # Leaves a grandchild that holds FILE, a named pipe, open.
    forking) (trap '' HUP INT TERM; echo started; exec sleep 600) >"$file" & ;;
    esac
}

while read -r line; do
    case $mode:$line in
    *:go*) misbehave && continue ;;
    stalling:ucinewgame) echo >>"$file" ;;
    esac
    printf '%s\n' "$line"
done | "$muehle"
