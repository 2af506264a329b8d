# shellcheck shell=bash disable=SC2154 # .ci/cross sets $tools and $work

conda_forge zig-0.15.2 zig=0.15.2
export ZIG_GLOBAL_CACHE_DIR=$work/zig ZIG_LOCAL_CACHE_DIR=$work/zig
export CC="$tools/zig-0.15.2/bin/zig cc -target aarch64-macos -O2" CXX="$tools/zig-0.15.2/bin/zig c++ -target aarch64-macos -O2"

# stub FILE LIBRARY stands in for a library of Apple's SDK, with the symbols that Go imports from it.
stub() {
  local symbols
  symbols=$(grep -rh --include='*.go' "^//go:cgo_import_dynamic .* \"$2\"" "$(go env GOROOT)"/src/{crypto,internal} | awk '{print "_" $3}' | sort -u | paste -sd,)
  mkdir -p "$(dirname "$work/sdk/$1")"
  cat >"$work/sdk/$1" <<END
--- !tapi-tbd
tbd-version: 4
targets: [arm64-macos]
install-name: '$2'
exports:
  - targets: [arm64-macos]
    symbols: [$symbols]
...
END
}

# Nothing here runs a macOS program, so linking it is the check.
check_target() {
  stub libresolv.tbd /usr/lib/libresolv.9.dylib
  for name in CoreFoundation Security; do
    stub "$name.framework/$name.tbd" "/System/Library/Frameworks/$name.framework/Versions/A/$name"
  done
  go build -ldflags="-s -extldflags '-L$work/sdk -F$work/sdk'" -o "$work/cclake" ./cmd/cclake
  echo "linked, and not run"
}
