import { setMaxListeners } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { withTemporaryFolder } from '../cleanup.js';
import { runProcess } from '../process.js';
import { gitConfigFor } from '../view/repository.js';
import { realPath, type View } from '../view/view.js';
import type { Sandbox } from './types.js';

const SANDBOX_EXEC = '/usr/bin/sandbox-exec';
const SYSTEM = [
  ...['/System/Library', '/System/Cryptexes', '/System/Volumes/Preboot/Cryptexes', '/Library/Apple'],
  ...['/Library/Frameworks', '/Library/Perl', '/Library/Python', '/Library/Ruby', '/Library/Preferences/Logging'],
  ...['/private/var/db/timezone', '/private/var/db/dyld', '/private/var/select', '/private/etc/ssl/openssl.cnf'],
];
/** /usr/bin/git and python3 are shims. They exit 69 unless they can read that Xcode's licence was accepted. */
const XCODE = ['/Library/Developer', '/Applications/Xcode.app', '/Library/Preferences/com.apple.dt.Xcode.plist'];
const XCODE_SELECTIONS = ['/var/db/xcode_select_link', '/var/select/developer_dir'];
/** The user's name and groups, the place of temporary folders, and the time zone. None reaches the network. */
const SERVICES = [
  'system.opendirectoryd.libinfo',
  'system.opendirectoryd.membership',
  'bsd.dirhelper',
  'system.notification_center',
];

const subpath = (file: string): string => `(subpath "${file.replace(/["\\]/g, '\\$&')}")`;

/** The whole application that `xcode-select` points into, which may have any name. */
const selectedXcode = (): string[] =>
  XCODE_SELECTIONS.flatMap((link) => realPath(link)?.replace(/\/Contents\/Developer$/, '') ?? []);

/** A Seatbelt profile. Of the rules that match, the last decides, so the view's order carries over. */
export function seatbeltProfile(view: View, scratch: string): string {
  const rules = view.mounts.flatMap(({ kind, path: file }) => {
    if (kind === 'read' || kind === 'discard-writes') return `(allow file-read* ${subpath(file)})`;
    return kind !== 'link' && view.showsAround(file) ? `(deny file-read-data ${subpath(file)})` : [];
  });
  return [
    '(version 1)',
    '(deny default)',
    '(allow process-fork process-exec sysctl-read file-read-metadata)',
    '(allow signal process-info* (target same-sandbox))',
    // The arguments and environments of other processes.
    '(deny sysctl-read (sysctl-name-prefix "kern.procargs"))',
    `(allow mach-lookup ${SERVICES.map((name) => `(global-name "com.apple.${name}")`).join(' ')})`,
    '(allow ipc-posix-shm-read* (ipc-posix-name "apple.shm.notification_center"))',
    '(allow file-read* (literal "/") (literal "/dev/random") (literal "/dev/urandom") (literal "/dev/zero"))',
    `(allow file-read* ${[...SYSTEM, ...XCODE, ...selectedXcode()].map(subpath).join(' ')})`,
    ...rules,
    '(allow file-read* file-write-data file-ioctl (literal "/dev/null") (subpath "/dev/fd"))',
    `(allow file-read* file-write* ${subpath(scratch)})`,
  ].join('\n');
}

/** git and uv stop at a file that exists and cannot be opened, so they are pointed away from the home folder. */
function variablesFor(scratch: string, gitConfig: string): Record<string, string> {
  const gitConfigFile = path.join(scratch, 'gitconfig');
  fs.writeFileSync(gitConfigFile, `${gitConfig}[core]\nexcludesFile = /dev/null\nattributesFile = /dev/null\n`);
  return {
    TMPDIR: scratch,
    GIT_CONFIG_GLOBAL: gitConfigFile,
    GIT_CONFIG_NOSYSTEM: '1',
    UV_CACHE_DIR: path.join(scratch, 'uv'),
    UV_NO_CONFIG: '1',
  };
}

/**
 * macOS cannot mount over a folder. HOME stays the real one, as a guard compares it with the paths in calls, and
 * what is hidden there is refused. Each run gets a temporary folder, and a write anywhere else fails.
 */
export function seatbeltSandbox(view: View, home: string, sandboxExec = SANDBOX_EXEC): Sandbox {
  const gitConfig = gitConfigFor(home);
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  return {
    takesWrites: false,
    replacesFiles: false,
    run: ({ argv, cwd, env, stdin, timeoutSeconds }) =>
      withTemporaryFolder(async (scratch) => {
        // The variables are set inside the sandbox, so that none of them reaches sandbox-exec.
        const variables = Object.entries({ ...env, ...variablesFor(scratch, gitConfig) }).map((pair) => pair.join('='));
        const outcome = await runProcess({
          argv: [sandboxExec, '-p', seatbeltProfile(view, scratch), '/usr/bin/env', '-i', '--', ...variables, ...argv],
          cwd,
          env: {},
          stdin: `${stdin}\n`,
          timeoutSeconds,
          signal: stop.signal,
        });
        return { outcome };
      }),
    close: async () => stop.abort(),
  };
}
