#!/usr/bin/env bash
# Builds two git revisions and tests whether the first is stronger than the second.
#
#   sprt.sh NEW OLD [MATCH_FLAG...]
#   sprt.sh HEAD main --each nodes=20000 --sprt elo0=0 elo1=10 --concurrency 4
#
# Run it inside the repository. Both play without tables, at tc=2+0.02 unless a flag gives a
# limit. Programs and games are kept in target/sprt, so the same command resumes. The referee
# is the new revision, or $MUEHLE.
set -euo pipefail

if [[ $# -lt 2 ]]; then
    echo "usage: $0 NEW OLD [MATCH_FLAG...]" >&2
    exit 2
fi
root=$(git rev-parse --show-toplevel)
work=$root/target/sprt

commit_of() {
    git rev-parse --verify --quiet --short=12 "$1^{commit}" ||
        { echo "$0: $1 is not a revision" >&2 && return 1; }
}

# All revisions share one target folder, so the dependencies are built once. Files get the time
# of their extraction, or cargo would take an older revision for already built.
build() {
    [[ -x $work/muehle-$1 ]] && return
    rm -rf "$work/source"
    mkdir -p "$work/source"
    git -C "$root" archive "$1" | tar -x -m -C "$work/source"
    (cd "$work/source" && cargo build --release --target-dir "$work/target")
    cp "$work/target/release/muehle" "$work/muehle.tmp"
    mv "$work/muehle.tmp" "$work/muehle-$1"
}

new=$(commit_of "$1")
old=$(commit_of "$2")
shift 2
build "$new"
build "$old"

defaults=(--each option.TablePath=none)
[[ " $* " =~ \ (tc|st|movetime|nodes|depth)= ]] || defaults+=(tc=2+0.02)
[[ " $* " =~ \ --sprt[\ =] ]] || defaults+=(--sprt)
[[ " $* " =~ \ --pgn[\ =] ]] ||
    defaults+=(--pgn "$work/$new-$old-$(cksum <<<"$*" | cut -d ' ' -f 1).pgn")
exec "${MUEHLE:-$work/muehle-$new}" match \
    --engine "cmd=$work/muehle-$new" "name=new-$new" \
    --engine "cmd=$work/muehle-$old" "name=old-$old" \
    "${defaults[@]}" "$@"
