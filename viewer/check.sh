#!/usr/bin/env bash
# Lints and type-checks the page, then tests it in headless Chromium.
# Usage: viewer/check.sh [SIXFOLD]    The binary to test; by default Cargo builds one.
set -euo pipefail

sixfold=${1:+$(realpath "$1")}
cd "$(dirname "$0")"

missing=()
command -v npm >/dev/null || missing+=(nodejs npm)
command -v chromium >/dev/null || missing+=(chromium fonts-dejavu-core)
if ((${#missing[@]})); then
    as_root=()
    ((EUID == 0)) || as_root=(sudo)
    echo "installing ${missing[*]}" >&2
    if ! { "${as_root[@]}" apt-get update -qq &&
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null; }; then
        echo "error: install ${missing[*]} and run this again" >&2
        exit 2
    fi
fi

if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
    npm ci --no-audit --no-fund --loglevel error
fi
npm run --silent lint

if [[ -z $sixfold ]]; then
    cargo build --quiet --manifest-path ../Cargo.toml
    sixfold=$(cd .. && realpath "${CARGO_TARGET_DIR:-target}/debug/sixfold")
fi
SIXFOLD=$sixfold CHROMIUM=$(command -v chromium) npm run --silent test
