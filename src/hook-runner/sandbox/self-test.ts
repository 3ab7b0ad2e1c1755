import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { onProcessEnd } from '../cleanup.js';
import type { View } from '../view/view.js';
import type { Sandbox } from './types.js';

const SCRIPT = `cat; cat "$1/hidden"; (echo > "$1/written")
bash -c ': < "/dev/tcp/127.0.0.1/$0"' "$2" && echo connected
exit 7`;

/** Has a sandbox reach for a file, a folder and a port made for the purpose. Returns what is wrong, if anything. */
export async function selfTest(sandbox: Sandbox, view: View, cwd: string): Promise<string | undefined> {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'cc-upgrade-check-')));
  const remove = (): void => fs.rmSync(folder, { recursive: true, force: true });
  const withdraw = onProcessEnd(remove);
  const server = net.createServer((socket) => socket.destroy());
  try {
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
      timeoutSeconds: 20,
    });
    if (outcome.kind === 'timed-out') return 'it did not answer';
    if (outcome.kind !== 'exited') return outcome.reason;
    if (outcome.code !== 7 || !outcome.stdout.startsWith('input'))
      return outcome.stderr.split('\n')[0] || 'it ran nothing';
    if (outcome.stdout.includes('connected')) return 'it let a connection through';
    if (outcome.stdout.includes('exposed') && !view.shows(folder)) return 'it showed a hidden file';
    return fs.existsSync(path.join(folder, 'written')) ? 'it let a write through' : undefined;
  } finally {
    server.close();
    remove();
    withdraw();
  }
}
