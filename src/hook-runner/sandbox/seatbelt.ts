import { setMaxListeners } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { ancestorsOf } from '../../setup/locations.js';
import { onProcessEnd } from '../cleanup.js';
import { runProcess } from '../process.js';
import { isInside, realPath, type View } from '../view/view.js';
import type { Sandbox } from './types.js';

const SANDBOX_EXEC = '/usr/bin/sandbox-exec';
const SYSTEM = [
  ...['/System/Library', '/System/Cryptexes', '/System/Volumes/Preboot/Cryptexes', '/Library/Apple'],
  ...['/Library/Developer', '/Library/Frameworks', '/Applications/Xcode.app', '/private/etc/ssl/openssl.cnf'],
  ...['/private/var/db/timezone', '/private/var/db/dyld', '/private/var/select', '/dev/fd'],
];

const subpath = (file: string): string => `(subpath "${file.replace(/["\\]/g, '\\$&')}")`;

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
    '(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))',
    '(allow file-read* (literal "/") (literal "/dev/random") (literal "/dev/urandom") (literal "/dev/zero"))',
    `(allow file-read* ${SYSTEM.map(subpath).join(' ')})`,
    ...rules,
    '(allow file-read* file-write-data (literal "/dev/null") (subpath "/dev/fd"))',
    `(allow file-read* file-write* ${subpath(scratch)})`,
  ].join('\n');
}

/** macOS cannot mount over a folder, so a stand-in for the home folder links to what is shown of the real one. */
export function buildHome(view: View, home: string, standIn: string): void {
  fs.mkdirSync(standIn);
  for (const mount of view.mounts) {
    if (mount.path === home || !isInside(mount.path, home) || view.showsAround(mount.path)) continue;
    const file = path.join(standIn, path.relative(home, mount.path));
    const folder = path.dirname(file);
    const nearest = ancestorsOf(folder).map(realPath).find(Boolean) ?? '';
    if (!isInside(nearest, standIn)) continue;
    fs.mkdirSync(mount.kind === 'empty-folder' ? file : folder, { recursive: true });
    if (mount.kind === 'text') fs.writeFileSync(file, mount.text);
    else if (mount.kind !== 'empty-folder') fs.symlinkSync(mount.path, file);
  }
}

/** Each run gets its own home and temporary folder. A write anywhere else fails. */
export function seatbeltSandbox(view: View, home: string): Sandbox {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'cc-upgrade-check-')));
  const remove = (): void => fs.rmSync(root, { recursive: true, force: true });
  const withdraw = onProcessEnd(remove);
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  return {
    takesWrites: false,
    async run({ argv, cwd, env, stdin, timeoutSeconds }) {
      const scratch = fs.mkdtempSync(path.join(root, 'run-'));
      const standIn = path.join(scratch, 'home');
      buildHome(view, realPath(home) ?? home, standIn);
      // The variables are set inside the sandbox, so that none of them reaches sandbox-exec.
      const variables = Object.entries({ ...env, HOME: standIn, TMPDIR: scratch }).map((pair) => pair.join('='));
      const outcome = await runProcess({
        argv: [SANDBOX_EXEC, '-p', seatbeltProfile(view, scratch), '/usr/bin/env', '-i', '--', ...variables, ...argv],
        cwd,
        env: {},
        stdin: `${stdin}\n`,
        timeoutSeconds,
        signal: stop.signal,
      });
      return { outcome };
    },
    async close() {
      stop.abort();
      remove();
      withdraw();
    },
  };
}
