# shellcheck shell=bash
# What the parts of .ci/run share.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/muehle
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

step() {
    printf '\n== %s (at %ss)\n' "$*" "$SECONDS"
    "$@"
}

fail() {
    echo "$*" >&2
    exit 1
}

# Installs the Debian packages "$2"... unless the program "$1" is there.
need() {
    command -v "$1" >/dev/null && return
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    [ "$(id -u)" = 0 ] || apt=(sudo "${apt[@]}")
    step "${apt[@]}" update
    step "${apt[@]}" install --yes --no-install-recommends "${@:2}"
}

# Puts Python packages on the PATH. The arguments are those of `pip install`.
need_python_tools() {
    local tools=$cache/python-tools
    [ -x "$tools/bin/pip" ] || step python3 -m venv "$tools"
    step "$tools/bin/pip" install --quiet "$@"
    PATH=$tools/bin:$PATH
}

# The files that match, whether or not they are committed yet.
sources() {
    git ls-files --cached --others --exclude-standard -- "$@"
}

# Lets cargo build in a folder of the cache, so that a new clone finds the dependencies built.
# Nothing is optimised, as the time to build counts here.
build_in() {
    export CARGO_TARGET_DIR=$cache/target/$1 CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_OPT_LEVEL=0
    mkdir -p "$CARGO_TARGET_DIR"
    # Cargo goes by the files' times, which say nothing about what another checkout has built.
    if [ "$(cat "$CARGO_TARGET_DIR/checkout" 2>/dev/null)" != "$PWD" ]; then
        find "$CARGO_TARGET_DIR" -name 'muehle-*' -prune -exec rm -rf {} +
        echo "$PWD" >"$CARGO_TARGET_DIR/checkout"
    fi
}
