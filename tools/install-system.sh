#!/usr/bin/env bash
# Installs the programs that vfit runs, on Debian or Ubuntu. Does nothing where all are there.
set -euo pipefail

installed() { [ "$(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null)" = installed ]; }
offered() { apt-cache policy "$1" 2>/dev/null | grep 'Candidate: [0-9]' >/dev/null; }
as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }
install() {
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

if ! command -v apt-get >/dev/null; then
  echo "No apt-get here: install Coccinelle, Clang and CBMC yourself; 'vfit doctor' checks them." >&2
  exit 0
fi

# Coccinelle loads libpython to run script rules; python3-dev brings it.
required=(coccinelle clang gcc-multilib python3 python3-dev python3-venv patch git ca-certificates)
optional=(frama-c-base cbmc llvm)
# Packages that only the tests need are named as arguments.
required+=("$@")

runtime() { echo "libclang-rt-$(clang -dumpversion | cut -d. -f1)-dev"; }
complete() {
  for package in "${required[@]}"; do installed "$package" || return 1; done
  for package in "${optional[@]}" "$(runtime)"; do
    installed "$package" || ! offered "$package" || return 1
  done
}

complete && exit 0
as_root apt-get update -qq || echo "apt-get update failed in part; going on with the lists it has." >&2
install "${required[@]}"
for package in "${optional[@]}" "$(runtime)"; do
  if offered "$package"; then install "$package"; fi
done
