#!/usr/bin/env bash
# Builds an archive and a wheel for each platform into target/dist, with their checksums. It
# publishes nothing.
#
#     scripts/release.sh [TARGET...]
#
# It needs Linux, Rust and Python. Zig links all targets, and is installed into the user's cache.
set -euo pipefail
cd "$(dirname "$0")/.."

[ $# -gt 0 ] || set -- x86_64-unknown-linux-gnu aarch64-unknown-linux-gnu x86_64-pc-windows-gnu

# That of CentOS 7 and of Python's manylinux2014, and the oldest that Rust supports.
glibc=2.17
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
build=${CARGO_TARGET_DIR:-target}
dist=$build/dist
stage=$(mktemp -d)
checkout=$PWD
trap 'rm -rf "$stage" "$checkout/LICENSE-DEPENDENCIES"' EXIT

tools=${XDG_CACHE_HOME:-$HOME/.cache}/muehle/python-tools
[ -x "$tools/bin/pip" ] || python3 -m venv "$tools"
"$tools/bin/pip" install --quiet --requirement scripts/release-tools.txt
PATH=$tools/bin:$PATH
export CARGO_PROFILE_RELEASE_STRIP=true

# What every archive holds beside the program.
mkdir -p "$dist" "$stage"/common/{man,completions,scripts}
cp -r README.md CHANGELOG.md protocol.md docs LICENSE-{APACHE,MIT} "$stage/common"
cp scripts/{cutegames*,muehle_client.py,selfplay.sh,starter_bot.py} "$stage/common/scripts"
cargo run --locked --quiet -- man "$stage/common/man"
for file in bash:muehle.bash zsh:_muehle fish:muehle.fish powershell:_muehle.ps1; do
    cargo run --locked --quiet -- completions "${file%:*}" >"$stage/common/completions/${file#*:}"
done

# Python ends a daemon thread by unwinding it with the system's libgcc_s, which crashes in a module
# with Zig's own unwinder. Linking against this stand-in makes the module use the system's too.
write_libgcc_stand_in() {
    printf 'void _Unwind_%s(void) {}\n' Backtrace DeleteException FindEnclosingFunction \
        Get{CFA,DataRelBase,IP,IPInfo,LanguageSpecificData,RegionStart,TextRelBase} \
        RaiseException Resume Set{GR,IP} >"$stage/unwind.c"
    python -m ziglang cc -target "${zig_target/-unknown/}" -shared -Wl,-soname,libgcc_s.so.1 \
        -o "$1" "$stage/unwind.c"
}

for target; do
    name=muehle-$version-$target
    case $target in
    *-linux-gnu)
        program=muehle zig_target=$target.$glibc
        write_libgcc_stand_in "$stage/unwind.so"
        builder=cargo
        wheel_flags=(--zig --compatibility "manylinux_${glibc/./_}" -- -C "link-arg=$stage/unwind.so")
        ;;
    *-windows-gnu)
        program=muehle.exe zig_target=$target
        # Maturin's --zig exports a wrong name here, and from the dependencies' libraries too.
        printf 'EXPORTS\nPyInit__core\n' >"$stage/exports.def"
        builder="cargo-zigbuild"
        wheel_flags=(-- -C "link-arg=$stage/exports.def")
        ;;
    *) echo "release.sh: $target is neither *-linux-gnu nor *-windows-gnu" >&2 && exit 2 ;;
    esac

    scripts/with-rust.sh "$target" cargo-zigbuild build --locked --release --target "$zig_target"
    cp -r "$stage/common" "$stage/$name"
    cp "$build/$target/release/$program" "$stage/$name"
    python scripts/licences.py --target "$target" >"$stage/$name/LICENSE-DEPENDENCIES"
    if [ "$program" = muehle.exe ]; then
        python -m zipfile --create "$dist/$name.zip" "$stage/$name"
    else
        tar --create --gzip --owner=0 --group=0 --file "$dist/$name.tar.gz" -C "$stage" "$name"
    fi

    # Maturin takes licences only from the checkout.
    python scripts/licences.py --target "$target" --features python >LICENSE-DEPENDENCIES
    scripts/with-rust.sh "$target" env CARGO="$builder" \
        maturin build --release --target "$target" --out "$dist" "${wheel_flags[@]}"
done

cd "$dist"
sha256sum muehle-"$version"-* | tee SHA256SUMS
