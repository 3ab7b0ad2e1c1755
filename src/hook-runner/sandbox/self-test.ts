import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { withTemporaryFolder } from '../cleanup.js';
import { findProgram, foldersOf } from '../programs.js';
import type { HookOutcome } from '../types.js';
import type { View } from '../view/view.js';
import type { Sandbox, SandboxRequest } from './types.js';

const TIMEOUT_SECONDS = 20;
const SCRIPT = `cat; cat "$1/hidden"; (echo > "$1/written")
bash -c ': < "/dev/tcp/127.0.0.1/$0"' "$2" && echo connected
exit 7`;

function failureOf(outcome: HookOutcome): string {
  if (outcome.kind === 'timed-out') return 'it did not answer';
  if (outcome.kind !== 'exited') return outcome.reason;
  return outcome.stderr.trim().split('\n')[0]?.slice(0, 200) || `exit ${outcome.code}`;
}

/** Has a sandbox reach for a file, a folder and a port made for the purpose. Returns what is wrong, if anything. */
export function selfTest(sandbox: Sandbox, view: View, cwd: string): Promise<string | undefined> {
  const server = net.createServer((socket) => socket.destroy());
  return withTemporaryFolder(async (folder) => {
    fs.writeFileSync(path.join(folder, 'hidden'), 'exposed');
    const port = await new Promise<number>((resolve) =>
      server
        .on('error', () => resolve(0))
        .listen(0, '127.0.0.1', () => resolve((server.address() as net.AddressInfo).port)),
    );
    const { outcome } = await sandbox.run({
      argv: ['/bin/sh', '-c', SCRIPT, 'sh', folder, String(port)],
      cwd,
      env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
      stdin: 'input',
      timeoutSeconds: TIMEOUT_SECONDS,
    });
    if (outcome.kind !== 'exited' || outcome.code !== 7 || !outcome.stdout.startsWith('input'))
      return failureOf(outcome);
    if (outcome.stdout.includes('connected')) return 'it let a connection through';
    if (outcome.stdout.includes('exposed') && !view.shows(folder)) return 'it showed a hidden file';
    return fs.existsSync(path.join(folder, 'written')) ? 'it let a write through' : undefined;
  }).finally(() => server.close());
}

/** Why a program that this machine has does not start in the sandbox, which would pass for a hook's own failure. */
export async function whyNotStarting(
  sandbox: Sandbox,
  program: string,
  cwd: string,
  env: SandboxRequest['env'],
): Promise<string | undefined> {
  const file = findProgram(program, foldersOf(env.PATH));
  if (!file) return undefined;
  const request = { argv: [file, '--version'], cwd, env, stdin: '', timeoutSeconds: TIMEOUT_SECONDS };
  const { outcome } = await sandbox.run(request);
  return outcome.kind === 'exited' && outcome.code === 0 ? undefined : failureOf(outcome);
}
