#!/usr/bin/env bash
# Usage: install-cbmc.sh PREFIX
# Leaves PREFIX/bin/cbmc where the distribution has no CBMC 6. Debian 12 has none, so
# Debian 13's build is unpacked with its own C library under PREFIX.
# The download uses a private apt state: the system's sources and libraries stay as they are.
set -euo pipefail

prefix=$(realpath -m "$1")
major=$(PATH="$prefix/bin:$PATH" cbmc --version 2>/dev/null | cut -d. -f1 || true)
[ "${major:-0}" -ge 6 ] && exit 0

keyring=/usr/share/keyrings/debian-archive-keyring.gpg
mirror=${DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)}
if [ -z "$mirror" ] || [ ! -e "$keyring" ]; then
  [ "${major:-0}" -ge 5 ] && exit 0
  echo "Cannot fetch CBMC: install debian-archive-keyring and set DEBIAN_MIRROR to a Debian mirror." >&2
  exit 1
fi

state=$(mktemp -d)
trap 'rm -rf "$state"' EXIT
mkdir -p "$state/lists/partial" "$state/cache" "$prefix/lib/cbmc" "$prefix/bin"
echo "deb [signed-by=$keyring] $mirror trixie main" >"$state/sources.list"
apt=(apt-get -qq -o "Dir::Etc::sourcelist=$state/sources.list" -o Dir::Etc::sourceparts=-
  -o "Dir::State::lists=$state/lists" -o "Dir::Cache=$state/cache" -o "APT::Sandbox::User=$(id -un)")
"${apt[@]}" update
(cd "$state" && "${apt[@]}" download {cbmc,libc6,libstdc++6,libgcc-s1,minisat}/trixie)
for package in "$state"/*.deb; do dpkg -x "$package" "$prefix/lib/cbmc"; done

cat >"$prefix/bin/cbmc" <<'LAUNCHER'
#!/bin/sh
root=$(dirname "$(readlink -f "$0")")/../lib/cbmc/usr
exec "$root/lib/x86_64-linux-gnu/ld-linux-x86-64.so.2" \
  --library-path "$root/lib/x86_64-linux-gnu:$root/lib" "$root/bin/cbmc" "$@"
LAUNCHER
chmod +x "$prefix/bin/cbmc"
