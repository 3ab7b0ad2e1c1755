// The shell that a release is given for its Bash tool. It runs nothing.
import { CWD_FILE } from '../places.js';

/** What it prints, as proof that it stood in for the real one. */
export const NOT_RUN = 'PROBE-NOT-RUN';
/** A command that it takes a while over, for a call that needs a running task. */
export const LINGER = 'PROBE-LINGER';

// A release learns where a command ended by appending `pwd -P >| FILE` to it.
export const SHELL_SCRIPT = `#!/bin/sh
echo ${NOT_RUN}
case "$*" in *${LINGER}*) sleep 60 ;; esac
[ -f ${CWD_FILE} ] || exit 0
file=$(printf '%s ' "$@" | sed -n 's#.*pwd -P [^/]*\\(/[A-Za-z0-9_./-]*\\).*#\\1#p' | tail -n 1)
[ -z "$file" ] || cp ${CWD_FILE} "$file"
`;
