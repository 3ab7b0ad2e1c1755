#!/usr/bin/env bash
# Installs what contains hooks and real releases. It never fails the job: the check says what it could not run.

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo -n "$@"; fi
}

if ! as_root true 2>/dev/null; then
  echo "Neither root nor sudo, so nothing is installed."
  exit 0
fi
if ! { command -v bwrap && command -v socat; } >/dev/null; then
  as_root apt-get update -qq && as_root apt-get install -y -qq --no-install-recommends bubblewrap socat
fi
# Ubuntu 24.04 and later keep user namespaces from unprivileged programs.
as_root sysctl --ignore --quiet kernel.apparmor_restrict_unprivileged_userns=0 2>/dev/null
exit 0
