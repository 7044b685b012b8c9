# shellcheck shell=bash
# The parts of .ci/run that check other platforms, and hold their results against this one's.

windows=x86_64-pc-windows-gnu
arm=aarch64-unknown-linux-gnu

check_windows() {
    need x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64-win32
    need wine wine wine64
    build_native
    build_in cross
    start_wine
    step env CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine scripts/with-rust.sh $windows \
        cargo test --locked --target $windows --test protocol transcripts::
    local program=$CARGO_TARGET_DIR/$windows/debug/muehle.exe
    step same_signature wine "$program"
    step same_tables 7 wine "$program"
    step same_match_after_a_kill "$program"
}

check_arm() {
    need aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    need qemu-aarch64 qemu-user
    build_native
    build_in cross
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=qemu-aarch64
    export QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
    local flags=(--locked --no-default-features --features cli --target "$arm")
    step scripts/with-rust.sh $arm cargo build "${flags[@]}"
    step scripts/with-rust.sh $arm cargo test "${flags[@]}" --lib eval::kernel::
    step same_signature qemu-aarch64 "$CARGO_TARGET_DIR/$arm/debug/muehle"
    step same_tables 6 qemu-aarch64 "$CARGO_TARGET_DIR/$arm/debug/muehle"
}

# Compiled, but neither linked nor run.
check_macos() {
    local target=aarch64-apple-darwin
    build_in cross
    step scripts/with-rust.sh $target cargo check --locked --target $target
}

build_native() {
    step cargo build --locked
    native=$(realpath "${CARGO_TARGET_DIR:-target}/debug/muehle")
}

start_wine() {
    export WINEPREFIX=$cache/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml='
    local random=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [ -e "$random" ] || step wine wineboot --init
    # Wine 8 lacks this library, from which Rust's standard library takes its random numbers.
    [ -e "$random" ] || x86_64-w64-mingw32-gcc -shared -o "$random" -x c - -ladvapi32 <<'END'
unsigned char SystemFunction036(void *buffer, unsigned long length);
__declspec(dllexport) int ProcessPrng(void *buffer, unsigned long long length) {
    return SystemFunction036(buffer, length);
}
END
}

# The arguments are the command that starts the other platform's program.
same_signature() {
    local expected found
    expected=$("$native" bench --depth 7 | tail -n 1 | cut -d " " -f 1-2)
    found=$("$@" bench --depth 7 | tail -n 1 | cut -d " " -f 1-2)
    echo "$found"
    [ "$found" = "$expected" ] || fail "this platform has: $expected"
}

# The same, after the most stones to solve.
same_tables() (
    cd "$(mktemp -d -p "$scratch")"
    "$native" solve --max-stones "$1" --out expected
    "${@:2}" solve --max-stones "$1" --out found
    [ -n "$(find found -type f)" ] || fail "no table was written"
    diff --recursive expected found
)

same_match_after_a_kill() (
    cd "$(mktemp -d -p "$scratch")"
    cp "$1" muehle.exe
    local match=(match --engine cmd=./muehle name=strong nodes=300
        --engine cmd=./muehle name=weak nodes=20 --each option.Hash=1 --openings random)
    games() { grep -c '^\[Event ' found.pgn || true; }

    touch found.pgn
    wine muehle.exe "${match[@]}" --pgn found.pgn --rounds 10000 &
    local runner=$! patience=$((SECONDS + 300))
    while [ "$(games)" -lt 3 ] && [ $SECONDS -lt $patience ] && kill -0 $runner; do sleep 0.2; done
    # While it runs, its file can be read but not written.
    local can_read=true can_write=true
    wine muehle.exe report 'fou*.pgn' || can_read=false
    wine muehle.exe "${match[@]}" --pgn found.pgn --rounds 1 2>refusal || true
    ! grep 'another match is writing' refusal || can_write=false
    kill -KILL $runner
    wait $runner || true
    [ "$(games)" -ge 3 ] || fail "the match did not get going"
    $can_read || fail "report could not read the running match"
    ! $can_write || fail "a second match was not refused: $(cat refusal)"
    ! grep -q program=00000000 found.pgn || fail "./muehle was not found as muehle.exe"
    # This returns once every Windows program has ended, so the engines have died with the match.
    timeout 120 wineserver --wait

    local rounds=$(($(games) / 2 + 2))
    wine muehle.exe "${match[@]}" --pgn found.pgn --rounds $rounds
    ln -s "$native" muehle
    ./muehle "${match[@]}" --pgn expected.pgn --rounds $rounds >/dev/null
    [ "$(games)" = $((2 * rounds)) ] || fail "$(games) games were played in $rounds rounds"
    ./muehle convert --to moves expected.pgn >expected
    ./muehle convert --to moves found.pgn | diff expected -
)
