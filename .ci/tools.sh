# shellcheck shell=bash
# Installs programs for the scripts beside it, once.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/cclake-ci

# debian PACKAGE...
debian() {
  if ! dpkg --status "$@" >/dev/null 2>&1; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@" >/dev/null
  fi
}

# conda_forge FOLDER ARGUMENT... installs into $tools/FOLDER.
conda_forge() {
  if [ ! -s "$tools/$1/conda-meta/history" ]; then
    micromamba create --yes --quiet --prefix "$tools/$1" --channel conda-forge "${@:2}"
  fi
}
