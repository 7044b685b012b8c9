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

if [ -e "$site/index.html" ] && ! grep -q '<title>muehle</title>' "$site/index.html"; then
    echo "$site holds another site's index.html; choose a folder of its own for the board" >&2
    exit 1
fi

target=wasm32-unknown-unknown
build=${CARGO_TARGET_DIR:-target}/site-build
# Optimising all code as one unit makes the search faster in a browser.
export CARGO_PROFILE_RELEASE_LTO=fat CARGO_PROFILE_RELEASE_CODEGEN_UNITS=1
# The stack is as large as that of a native search. No flag for the host's CPU applies here.
RUSTFLAGS="-C target-feature=+simd128 -C link-arg=-zstack-size=8388608 -C strip=debuginfo" \
    scripts/with-rust.sh "$target" \
    cargo rustc --locked --release --lib --crate-type cdylib --target "$target" --target-dir "$build"

CARGO_PROFILE_DEV_OPT_LEVEL=0 cargo run --locked --target-dir "$build" --no-default-features \
    --features bindgen --example bindgen -- "$build/$target/release/muehle.wasm" "$build/bound"

staged=$build/files
rm -rf "$staged"
cp -R src/web/page "$staged"
rm "$staged"/*.d.ts
cp src/web/site/{transport.js,worker.js,manifest.json,icon-*.png} "$build/bound/muehle.js" "$staged"
links='<link rel="manifest" href="manifest.json" /><link rel="apple-touch-icon" href="icon-192.png" />'
sed "s|<!-- The static site's links go here. -->|$links|" src/web/page/index.html >"$staged/index.html"
files=$(cd "$staged" && find . -type f | LC_ALL=C sort)
version=$(cd "$staged" && xargs cat <<<"$files" | cksum)

# The large files are named by their content, so that a browser keeps them over an update.
mkdir "$staged/data"
publish() {
    local sum name
    read -r sum _ < <(cksum "$1")
    name=data/$sum-$(basename "$1")
    cp "$1" "$staged/$name"
    echo "$name"
}
engine=$(publish "$build/bound/muehle_bg.wasm")
data=$(for file in src/eval/{tournament,lasker,twelve}.bin src/tables/embedded/*.bin; do
    echo "\"${file#src/*/}\": \"$(publish "$file")\","
done)
description="const SITE = {
version: \"$version $(cksum <<<"$engine $data")\", engine: \"$engine\",
files: [\"./\", \"site.js\", $(while read -r file; do printf '"%s", ' "$file"; done <<<"$files")],
data: { $data } };"
echo "export $description" >"$staged/site.js"
cat <(echo "$description") src/web/site/offline.js >"$staged/offline.js"

# Those of the last build would otherwise pile up.
if [ -e "$site/site.js" ]; then
    while read -r file; do
        rm -f "$site/$file"
    done < <(grep -oE 'data/[0-9]+-[a-z0-9_-]+\.(bin|wasm)' "$site/site.js")
fi
cp -R "$staged/." "$site"
echo "The site is in $site. Any static host can serve it."
