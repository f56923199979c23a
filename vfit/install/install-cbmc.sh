#!/usr/bin/env bash
# Usage: install-cbmc.sh PREFIX
# Leaves PREFIX/bin/cbmc on a Debian or an Ubuntu that has no CBMC 6. Nothing outside PREFIX changes.
set -euo pipefail

fail() { echo "$1" >&2; exit 1; }
major() { { "$1" --version 2>/dev/null || echo 0; } | cut -d. -f1; }

[ $# = 1 ] || fail "Usage: install-cbmc.sh PREFIX"
prefix=$(realpath -m "$1")
root=$prefix/lib/cbmc

# Debian 13's build comes with its own C library. The download uses a private apt state, and apt
# checks it against Debian's keys.
fetch_from_debian() {
  local keyring=/usr/share/keyrings/debian-archive-keyring.gpg
  local targets=(apt-get indextargets --format '$(REPO_URI)')
  # The labels are known only once 'apt-get update' has run.
  local mirror=${DEBIAN_MIRROR:-$({
    "${targets[@]}" 'Label: Debian'
    "${targets[@]}" --no-release-info "Release: ${VERSION_CODENAME:-stable}" 'Component: main'
  } | sed -n 1p)}
  [ -n "$mirror" ] && [ -e "$keyring" ] ||
    fail "Cannot fetch CBMC: install debian-archive-keyring and set DEBIAN_MIRROR to a Debian mirror."
  mkdir -p lists/partial cache
  echo "deb [signed-by=$keyring] $mirror trixie main" >sources.list
  local apt=(apt-get -qq -o "Dir::Etc::sourcelist=$PWD/sources.list" -o Dir::Etc::sourceparts=-
    -o "Dir::State::lists=$PWD/lists" -o "Dir::Cache=$PWD/cache" -o "APT::Sandbox::User=$(id -un)"
    -o APT::Get::AllowUnauthenticated=false -o Acquire::AllowInsecureRepositories=false)
  "${apt[@]}" update && "${apt[@]}" download {cbmc,libc6,libstdc++6,libgcc-s1,minisat}/trixie ||
    fail "Cannot fetch CBMC from $mirror; set DEBIAN_MIRROR to another Debian mirror."
  loader='"$root/lib/x86_64-linux-gnu/ld-linux-x86-64.so.2" --library-path "$root/lib/x86_64-linux-gnu:$root/lib"'
}

# Ubuntu knows no Debian mirror. CBMC's authors build for 22.04, whose libraries later releases keep.
fetch_release() {
  local url=https://github.com/diffblue/cbmc/releases/download/cbmc-6.11.0/ubuntu-22.04-cbmc-6.11.0-Linux.deb
  local sha256=de9fa1cc4cf51c493e708a1c7608b192ad4956717b684d9c4501e22fd22d88a0
  PATH=$PATH:/usr/lib/apt apt-helper -o "APT::Sandbox::User=$(id -un)" download-file "$url" "$PWD/cbmc.deb" ||
    fail "Cannot fetch $url"
  sha256sum --check --status <<<"$sha256  cbmc.deb" ||
    fail "$url does not have the expected SHA-256, so nothing was installed."
  loader=
}

if [ "$(major "$prefix/bin/cbmc")" -lt 6 ] && [ "$(major cbmc)" -lt 6 ]; then
  command -v apt-get >/dev/null && [ "$(uname -m)" = x86_64 ] ||
    fail "This is for Debian and Ubuntu on x86-64. Elsewhere, put a cbmc of version 6 on PATH."
  mkdir -p "$root" "$prefix/bin"
  downloads=$(mktemp -d)
  trap 'rm -rf "$downloads"' EXIT
  cd "$downloads"
  . "${OS_RELEASE:-/etc/os-release}"
  if [[ "$ID ${ID_LIKE:-}" = *ubuntu* && -z ${DEBIAN_MIRROR:-} ]]; then fetch_release; else fetch_from_debian; fi
  for package in *.deb; do dpkg -x "$package" "$root"; done
  rm -f "$prefix/bin/cbmc" # it may be a link to an older one
  cat >"$prefix/bin/cbmc" <<LAUNCHER
#!/bin/sh
root=\$(dirname "\$(readlink -f "\$0")")/../lib/cbmc/usr
exec $loader "\$root/bin/cbmc" "\$@"
LAUNCHER
  chmod +x "$prefix/bin/cbmc"
  version=$("$prefix/bin/cbmc" --version)
  echo "CBMC $version is now $prefix/bin/cbmc"
fi

hash -r
if first=$(command -v cbmc) && [ "$(major "$first")" -lt 6 ]; then
  echo "vfit takes the older $first until you remove it, or put $prefix/bin first on PATH." >&2
fi
