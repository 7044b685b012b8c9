#!/usr/bin/env bash
# Lints the page of `muehle serve` and tests it in headless Chromium.
# It needs node, npm, and chromium on PATH or in CHROMIUM. MUEHLE names a binary that is built already.
set -euo pipefail
cd "$(dirname "$0")/../.."
tools=tests/browser

[ "$tools/node_modules/.package-lock.json" -nt "$tools/package-lock.json" ] ||
    npm ci --prefix "$tools" --no-audit --no-fund
PATH=$PWD/$tools/node_modules/.bin:$PATH

prettier --config "$tools/package.json" --log-level warn --check src/web/page "$tools"/*.js
tsc --project "$tools"
eslint --config "$tools/eslint.config.js" --max-warnings 0 src/web/page "$tools"

[ -n "${MUEHLE:-}" ] || cargo build --quiet
nice node --test-reporter=spec "$tools/main.js"
