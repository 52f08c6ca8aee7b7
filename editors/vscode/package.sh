#!/usr/bin/env bash
# Packs the extension with the server inside, into vsix/.
# usage: package.sh [VERSION [TARGET...]], where a target is such as linux-x64; the default is this machine's.
set -euo pipefail
cd "$(dirname "$0")"
version=${1:-$(node -p 'require("./package.json").version')}
targets=("${@:2}")
((${#targets[@]})) || targets=("$(node -p 'process.platform + "-" + process.arch')")

[ -d node_modules ] || npm ci
npm run --silent build
rm -rf vsix
mkdir vsix
for target in "${targets[@]}"; do
  system=${target%-*} processor=${target#*-}
  rm -rf server
  mkdir server
  cp -r ../../docs/checks server/
  CGO_ENABLED=0 GOOS=${system/win32/windows} GOARCH=${processor/x64/amd64} \
    go build -trimpath -ldflags "-s -w -X main.version=$version" -o server/ ../../cmd/permlens
  npx vsce package "$version" --no-update-package-json --no-git-tag-version --target "$target" --out "vsix/permlens-$version-$target.vsix" \
    --no-dependencies --allow-missing-repository --skip-license --no-rewrite-relative-links >/dev/null
  echo "vsix/permlens-$version-$target.vsix"
done
