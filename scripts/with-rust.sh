#!/usr/bin/env bash
# Runs a command with a Rust of another version, or with one that can build for another target:
#
#     scripts/with-rust.sh 1.89 cargo check
#     scripts/with-rust.sh wasm32-unknown-unknown cargo build --target wasm32-unknown-unknown
#
# What is missing comes from rustup. Where that cannot be, micromamba puts conda-forge's Rust
# into the user's cache folder.
set -euo pipefail

wanted=${1:?usage: with-rust.sh VERSION|TARGET COMMAND...}
shift

# conda-forge has the standard library of every target of ours at this version.
conda_version=1.94

case $wanted in
[0-9]*)
    if rustup run "$wanted" rustc --version >/dev/null 2>&1 ||
        rustup toolchain install "$wanted" --profile minimal --no-self-update >&2; then
        exec rustup run "$wanted" "$@"
    fi
    packages=("rust=$wanted")
    ;;
*)
    if [ -d "$(rustc --print target-libdir --target "$wanted")" ] ||
        rustup target add "$wanted" >&2; then
        exec "$@"
    fi
    packages=("rust=$conda_version" "rust-std-$wanted=$conda_version")
    # This one is not packaged, so cargo builds it from source.
    if [ "$wanted" = x86_64-pc-windows-gnu ]; then
        packages[1]=rust-src=$conda_version
        export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_unwind
    fi
    ;;
esac

prefix=${XDG_CACHE_HOME:-$HOME/.cache}/muehle/rust-$wanted
if [ ! -e "$prefix/.complete" ]; then
    rm -rf "$prefix"
    micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "${packages[@]}" >&2
    touch "$prefix/.complete"
fi
PATH=$prefix/bin:$PATH exec "$@"
