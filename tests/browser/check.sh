#!/usr/bin/env bash
# Lints the board's page, and tests it in headless browsers, both served and as a static site.
# It needs node and npm, and on PATH chromium-headless-shell or chromium (or CHROMIUM) and
# firefox-esr (or FIREFOX). One test needs WebKitWebDriver and xvfb-run, and is skipped without them.
# MUEHLE names a binary that is built already, and MUEHLE_SITE such a site.
set -euo pipefail
cd "$(dirname "$0")/../.."
tools=tests/browser

[ "$tools/node_modules/.package-lock.json" -nt "$tools/package-lock.json" ] ||
    npm ci --prefix "$tools" --no-audit --no-fund
PATH=$PWD/$tools/node_modules/.bin:$PATH

prettier --config "$tools/package.json" --log-level warn --check src/web/{page,site} "$tools"/*.js \
    '!src/web/page/wire.d.ts' '!src/web/site/muehle.d.ts'
tsc --project "$tools"
eslint --config "$tools/eslint.config.js" --max-warnings 0 src/web "$tools"

[ -n "${MUEHLE:-}" ] || cargo build --quiet
if [ -z "${MUEHLE_SITE:-}" ]; then
    scripts/build-site.sh "${CARGO_TARGET_DIR:-target}/site"
    cp "${CARGO_TARGET_DIR:-target}/site-build/bound/muehle.d.ts" src/web/site
    tsc --project "$tools/tsconfig.workers.json"
fi

# Both hosts at once, as the tests spend much of their time waiting for the browser.
run() {
    MUEHLE_HOST=$1 node --test-reporter=spec "$tools/main.js"
}
log=$(mktemp)
trap 'rm -f "$log"' EXIT
status=0
run site >"$log" 2>&1 &
run server || status=$?
wait $! || status=$?
cat "$log"
exit "$status"
