#!/usr/bin/env bash
# Usage: install-system.sh PACKAGE...
# Installs packages of Debian or Ubuntu. Does nothing, and needs no sudo, where all are there.
set -euo pipefail

installed() { [ "$(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null)" = installed ]; }
as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

if ! command -v apt-get >/dev/null; then
  echo "No apt-get here, so these packages are left to you: $*" >&2
  exit 0
fi

missing=()
for package; do installed "$package" || missing+=("$package"); done
[ ${#missing[@]} = 0 ] && exit 0
as_root apt-get update -qq || echo "apt-get update failed in part; going on with the lists it has." >&2
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
