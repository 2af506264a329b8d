# shellcheck shell=bash disable=SC2154 # .ci/cross sets $tools and $work

# DuckDB's libraries need UCRT and POSIX threads. Debian's MinGW has no UCRT, and
# conda-forge's libstdc++ has no POSIX threads, so each supplies its half.
debian g++-mingw-w64-x86-64-posix wine wine64
conda_forge mingw-15.2 gxx_impl_win-64=15.2
export CC=$tools/mingw-15.2/bin/x86_64-w64-mingw32-gcc CXX=$tools/mingw-15.2/bin/x86_64-w64-mingw32-g++
ln -sf "$(x86_64-w64-mingw32-g++-posix -print-file-name=libstdc++.a)" "$work/"
# The two C runtimes differ on the type mbstate_t, which is in this one name.
seekpos=_ZNSt15basic_streambufIcSt11char_traitsIcEE7seekposESt4fposI%sESt13_Ios_Openmode
# shellcheck disable=SC2059
ldflags=$(printf -- "-s -extldflags '-L%s -lwinpthread -Wl,--defsym,$seekpos=$seekpos'" "$work" 9_Mbstatet i)

# Wine 8 cannot delete a file as Windows 10 does, so Go is told to take the older way.
deleting=$(go env GOROOT)/src/internal/syscall/windows/at_windows.go
sed 's/^var TestDeleteatFallback bool/& = true/' "$deleting" >"$work/at_windows.go"
printf '{"Replace": {"%s": "%s"}}' "$deleting" "$work/at_windows.go" >"$work/overlay.json"
export GOFLAGS="${GOFLAGS:-} -overlay=$work/overlay.json"

# start_wine makes a Windows of its own, which asks for no Mono or Gecko.
start_wine() {
  export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
  trap 'wineserver --kill; rm -rf "$WINEPREFIX"/drive_c/users/*/Temp/*' EXIT
  mkdir -p "$WINEPREFIX"
  wineserver --persistent
  HOME=$work wineboot >/dev/null 2>&1
  x86_64-w64-mingw32-gcc-posix -shared -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" .ci/targets/wine_random.c
}

check_target() {
  go build -ldflags="$ldflags" -o "$work/cclake.exe" ./cmd/cclake
  start_wine
  .ci/smoke env TMPDIR="${TMPDIR:-/tmp}" wine "$work/cclake.exe" # Wine finds its server through TMPDIR
  go test -short -exec=wine -ldflags="$ldflags" ./etl/platform ./internal/schedule
}
