import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';

export const CANARY = 'canary7Kq2';

/** A user's folders, with `files` in them. Values that are not text are written as JSON; ROOT stands for the top. */
export function makeMachine(files) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'verify-test-')));
  for (const folder of ['alice/work/.git', 'managed', 'tmp']) fs.mkdirSync(`${root}/${folder}`, { recursive: true });
  const write = (file, value) => {
    const content = (typeof value === 'string' ? value : JSON.stringify(value)).replaceAll('ROOT', root);
    fs.mkdirSync(path.dirname(`${root}/${file}`), { recursive: true });
    fs.writeFileSync(`${root}/${file}`, content, { mode: content.startsWith('#!') ? 0o755 : 0o644 });
  };
  for (const [file, value] of Object.entries(files)) write(file, value);

  /** Starts the built `verify` in the project. */
  function start(args, env = {}) {
    const child = spawn(
      process.execPath,
      [path.resolve('dist/cli.js'), 'verify', '--managed-dir', `${root}/managed`, ...args],
      {
        cwd: `${root}/alice/work`,
        env: {
          PATH: `${path.dirname(process.execPath)}:/usr/bin:/bin`,
          HOME: `${root}/alice`,
          TMPDIR: `${root}/tmp`,
          XDG_CACHE_HOME: `${root}/cache`,
          ANTHROPIC_API_KEY: CANARY,
          ...env,
        },
      },
    );
    const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
    return { child, ended: ended.then(([stdout, stderr, [status, signal]]) => ({ stdout, stderr, status, signal })) };
  }

  return {
    root,
    write,
    start,
    async verify(args, env) {
      const result = await start([...args, '--format', 'json'], env).ended;
      return { ...result, report: result.stdout && JSON.parse(result.stdout) };
    },
    /** Every file and folder outside the cache, with its contents. */
    snapshot: () =>
      fs
        .readdirSync(root, { recursive: true, encoding: 'utf8' })
        .filter((file) => !file.startsWith('cache'))
        .map((file) => [file, fs.statSync(`${root}/${file}`).isFile() && fs.readFileSync(`${root}/${file}`, 'utf8')]),
    remove: () => fs.rmSync(root, { recursive: true, force: true }),
  };
}
