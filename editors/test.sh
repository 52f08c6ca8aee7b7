#!/usr/bin/env bash
# Tests the clients in real editors, each with a scratch home. Linux only.
# usage: editors/test.sh [nvim] [vscode]
set -euo pipefail
cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

in_scratch_home() {
  local home
  home=$(mktemp -d -p "$scratch")
  env -i PATH="$scratch/bin:$PATH" HOME="$home" PERMLENS_MANAGED_DIR="$home/managed" LANG=C.UTF-8 \
    ${LSPCONFIG:+LSPCONFIG="$LSPCONFIG"} ${SCREENSHOT:+SCREENSHOT="$SCREENSHOT"} "$@"
}

test_nvim() {
  go build -o "$scratch/bin/" ../cmd/permlens
  in_scratch_home nvim --clean --headless -n -l nvim/test/test.lua
}

test_vscode() {
  vscode/package.sh
  # Only a loopback: the editor and the browser can reach nothing else.
  in_scratch_home unshare --map-root-user --net sh -c 'ip link set lo up && node --test-reporter=spec vscode/test/extension.test.mjs'
}

(($#)) || set -- nvim vscode
for editor; do
  "test_$editor"
done
