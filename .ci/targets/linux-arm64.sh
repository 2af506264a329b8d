# shellcheck shell=bash disable=SC2154 # .ci/cross sets $tools and $work

debian g++-aarch64-linux-gnu lld qemu-user
export CC=aarch64-linux-gnu-gcc CXX=aarch64-linux-gnu-g++

check_target() {
  .ci/build "$work/cclake"
  .ci/smoke qemu-aarch64 "$work/cclake"
}
