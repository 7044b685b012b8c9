#!/usr/bin/env bash
# Writes the board as a static site, with the engine as WebAssembly:
#
#     scripts/build-site.sh DIR
#
# DIR is made if it is missing. The site's files in it are replaced, and others are left alone.
set -euo pipefail

if [ $# -ne 1 ] || [[ $1 == -* ]]; then
    echo "usage: build-site.sh DIR" >&2
    exit 2
fi
mkdir -p "$1"
site=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."

if [ -e "$site/index.html" ] && [ ! -e "$site/muehle.wasm" ]; then
    echo "$site holds another site's index.html; choose a folder of its own for the board" >&2
    exit 1
fi

target=wasm32-unknown-unknown
build=${CARGO_TARGET_DIR:-target}/site-build
# Optimising all code as one unit makes the search faster in a browser.
export CARGO_PROFILE_RELEASE_LTO=fat CARGO_PROFILE_RELEASE_CODEGEN_UNITS=1
# The stack is as large as that of a native search. No flag for the host's CPU applies here.
RUSTFLAGS="-C target-feature=+simd128 -C link-arg=-zstack-size=8388608 -C strip=symbols" \
    scripts/with-rust.sh "$target" \
    cargo rustc --locked --release --lib --crate-type cdylib --target "$target" --target-dir "$build"

staged=$build/files
rm -rf "$staged"
cp -R src/web/page "$staged"
rm "$staged/types.d.ts"
cp src/web/site/transport.js src/web/site/worker.js "$build/$target/release/muehle.wasm" "$staged"
# What the board can be played without.
cat src/eval/twelve.bin src/tables/embedded/*.bin >"$staged/values.bin"

files=$(cd "$staged" && find . -type f | LC_ALL=C sort)
version=$(cd "$staged" && xargs cat <<<"$files" | cksum)
{
    echo "const SITE = { version: \"$version\", files: [\"./\""
    while read -r file; do echo ", \"$file\""; done <<<"$files"
    echo "] };"
    cat src/web/site/offline.js
} >"$staged/offline.js"

cp -R "$staged/." "$site"
echo "The site is in $site. Any static host can serve it."
