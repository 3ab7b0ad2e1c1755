import { type ChildProcess, spawn } from 'node:child_process';
import path from 'node:path';
import type { Writable } from 'node:stream';
import { diskFiles } from '../../support/files.js';
import { quote } from '../../support/shell-quote.js';
import { trustedPath } from '../view/index.js';
import type { Mount, View } from '../view/view.js';

/**
 * How writes to a folder are thrown away, best first: by bubblewrap's own overlay (0.11 on), by an overlay mounted
 * before it starts (Linux 5.11 on), or not at all, so that they fail.
 */
export const OVERLAYS = ['built-in', 'mounted', 'none'] as const;

export interface Bubblewrap {
  readonly program: string;
  readonly view: View;
  readonly overlay: (typeof OVERLAYS)[number];
  readonly seccomp?: Buffer;
}

/** The child's descriptor on which bubblewrap writes `{"child-pid": …}`. */
export const INFO_FD = 3;
/** Covered by a tmpfs in a private mount namespace. It exists everywhere, and no sandbox shows it. */
const SCRATCH = '/sys';

export const findBubblewrap = (view: View): string | undefined =>
  trustedPath(view)
    .map((folder) => path.join(folder, 'bwrap'))
    .find((file) => diskFiles.kind(file) === 'executable');

/** Shell commands to run in a new mount namespace before bubblewrap. */
function preparation({ overlay }: Bubblewrap, folders: readonly string[]): string[] {
  const mountOverlay = (folder: string, i: number): string[] => [
    `mkdir ${SCRATCH}/${i} ${SCRATCH}/upper${i} ${SCRATCH}/work${i}`,
    // A relative lowerdir spares us the escaping of commas and colons.
    `cd ${quote(folder)}`,
    `mount -n -t overlay -o lowerdir=.,upperdir=${SCRATCH}/upper${i},workdir=${SCRATCH}/work${i},userxattr overlay ${SCRATCH}/${i}`,
  ];
  return [
    // Root owns the device files that the sandbox shares, and could change their modes.
    ...(process.getuid?.() === 0 ? ['mount -n -o remount,bind,ro /dev'] : []),
    ...(overlay === 'mounted' ? [`mount -n -t tmpfs tmpfs ${SCRATCH}`, ...folders.flatMap(mountOverlay)] : []),
  ];
}

/** Starts `argv` as the first process of a sandbox, with an empty environment. `extra` follows the view's mounts. */
export function startBubblewrap(
  bubblewrap: Bubblewrap,
  argv: readonly string[],
  extra: readonly string[] = [],
): ChildProcess {
  const { program, view, overlay, seccomp } = bubblewrap;
  const { mounts } = view;
  const discarding = mounts.flatMap((mount) => (mount.kind === 'discard-writes' ? mount.path : []));
  const inputs: (string | Buffer)[] = [];
  const descriptorFor = (data: string | Buffer): string => String(INFO_FD + inputs.push(data));

  function argumentsOf(mount: Mount): string[] {
    if (mount.kind === 'link') return ['--symlink', mount.target, mount.path];
    if (mount.kind === 'text') return ['--ro-bind-data', descriptorFor(mount.text), mount.path];
    if (mount.kind === 'empty-folder') return [view.showsAround(mount.path) ? '--tmpfs' : '--dir', mount.path];
    if (mount.kind === 'read' || overlay === 'none') return ['--ro-bind', mount.path, mount.path];
    if (overlay === 'built-in') return ['--overlay-src', mount.path, '--tmp-overlay', mount.path];
    return ['--bind', `${SCRATCH}/${discarding.indexOf(mount.path)}`, mount.path];
  }

  const command = [
    ...[program, '--unshare-all', '--unshare-user', '--cap-drop', 'ALL', '--die-with-parent', '--as-pid-1'],
    ...['--uid', String(process.getuid?.()), '--gid', String(process.getgid?.()), '--info-fd', String(INFO_FD)],
    ...(seccomp ? ['--seccomp', descriptorFor(seccomp)] : []),
    ...['--proc', '/proc', '--dev', '/dev', ...mounts.flatMap(argumentsOf), '--chdir', '/', ...extra, ...argv],
  ];
  const steps = preparation(bubblewrap, discarding);
  const prepare = ['unshare', '-Urm', '/bin/sh', '-ec', [...steps, 'exec "$@"'].join('\n'), 'sh'];
  const [first = '', ...rest] = steps.length > 0 ? [...prepare, ...command] : command;
  // Detached, it has no terminal to type into.
  const child = spawn(first, rest, {
    cwd: '/',
    env: { PATH: ['/usr/bin', '/bin', ...trustedPath(view)].join(':') },
    detached: true,
    stdio: Array(INFO_FD + 1 + inputs.length).fill('pipe'),
  });
  for (const [i, data] of inputs.entries())
    (child.stdio?.[INFO_FD + 1 + i] as Writable | undefined)?.on('error', () => {}).end(data);
  return child;
}
