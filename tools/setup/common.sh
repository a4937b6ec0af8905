# shellcheck shell=bash
# What the set-up scripts share: the cache folder, messages and the Debian mirror.

cache=${SNUG_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/snug}

say() { printf 'snug: %s\n' "$*" >&2; }

die() {
  say "error: $*"
  exit 1
}

# Holds the lock named $1 on descriptor 9, so that parallel runs take turns.
lock() {
  mkdir -p "$cache" || die "cannot create $cache; set SNUG_CACHE to a writable folder"
  exec 9>"$cache/$1.lock"
  flock -n 9 || {
    say "waiting for another run that is setting up $1"
    flock 9
  }
}

unlock() { exec 9>&-; }

# What runs dpkg in a root that the user owns. In a user namespace a real chown fails in a way that
# fakeroot does not forgive.
as_fake_root=()
# shellcheck disable=SC2034 # for the scripts that read this file
((EUID == 0)) || as_fake_root=(env FAKEROOTDONTTRYCHOWN=1 fakeroot)

# Prints $SNUG_MIRROR, or else the Debian mirror that this machine's apt uses.
# shellcheck disable=SC2016 # $(REPO_URI) is apt's syntax
debian_mirror() {
  local found=${SNUG_MIRROR:-}
  if [[ -z $found ]] && command -v apt-get >/dev/null; then
    # The second query also works before the first "apt-get update".
    found=$({
      apt-get indextargets --format '$(REPO_URI)' 'Label: Debian'
      apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -E '/debian/?$'
    } | sed -n 1p) || true
  fi
  [[ -n $found ]] || die "apt knows no Debian mirror; set SNUG_MIRROR to the URL of one"
  printf '%s\n' "$found"
}

# Sets host_files to the bwrap arguments that show, in the root $1, this machine's copies of the
# other arguments' files in /etc.
share_host_files() {
  host_files=()
  local name
  for name in "${@:2}"; do
    [[ -e /etc/$name ]] || continue
    [[ -e $1/etc/$name ]] || touch "$1/etc/$name"
    host_files+=(--ro-bind "/etc/$name" "/etc/$name")
  done
}

# Lets apt in the root $1 work without privileges, through this machine's proxy.
configure_apt() {
  local proxy
  proxy=$(apt-config dump 2>/dev/null | grep -iE '^Acquire::https?::Proxy ' || true)
  printf '%s\n' 'APT::Sandbox::User "root";' 'APT::Install-Recommends "false";' \
    'Acquire::Retries "3";' "$proxy" >"$1/etc/apt/apt.conf.d/90snug"
}
