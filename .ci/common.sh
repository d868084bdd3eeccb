# shellcheck shell=bash
# What the scripts in .ci share. They source it in the root of the checkout.

# Tools are installed outside the checkout, and kept between runs.
tools=${LOGICTOOL_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/logictool-ci}
mkdir -p "$tools/bin"
PATH=$tools/bin:$tools/venv/bin:$PATH:$(go env GOPATH)/bin

# The linter's cache goes by content but holds paths, so one that another checkout filled gives false findings.
export GOLANGCI_LINT_CACHE=$tools/golangci-cache/${PWD//\//_}

if [ -z "${LOGICTOOL_DATA:-}" ] && [ -d ../shared/data ]; then
  LOGICTOOL_DATA=$(cd ../shared/data && pwd)
  export LOGICTOOL_DATA
fi

step() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS"; }

# check COMMAND... goes on after a failure, so that one run shows them all.
# finish, the last line of a script, then fails.
failed=()
check() { "$@" || failed+=("$*"); }
finish() {
  [ ${#failed[@]} = 0 ] && return
  printf 'FAILED: %s\n' "${failed[@]}" >&2
  exit 1
}

pip_install() {
  [ -x "$tools/venv/bin/pip" ] || python3 -m venv "$tools/venv"
  "$tools/venv/bin/pip" install --quiet --disable-pip-version-check "$@"
  hash -r
}

# conda_install FOLDER PACKAGE... installs from conda-forge, and from no other channel.
conda_install() { micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$@"; }
