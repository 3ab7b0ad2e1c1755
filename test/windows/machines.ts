// One layout of files, on Linux and on Wine's drive C, with the built CLI to run on each.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';

const CLI = path.resolve('dist/cli.js');
const { WINEPREFIX, WINE_FOLDER } = process.env;
const NODE = `${WINE_FOLDER}/package/bin/node.exe`;

export const onDriveZ = (file) => `Z:${file.replaceAll('/', '\\')}`;
export const WINDOWS_NODE = onDriveZ(NODE);

/** Node under Wine cannot use Linux's pipes as its standard streams, so it gets files. */
export function run(program, args, cwd) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'streams-'));
  const files = ['stdin', 'stdout', 'stderr'].map((name) => path.join(folder, name));
  const stdio = files.map((file) => fs.openSync(file, 'w+'));
  const { PATH, HOME, WINEDEBUG } = process.env;
  const { status } = spawnSync(program, args, {
    cwd,
    stdio,
    env: { PATH, HOME, WINEDEBUG, WINEPREFIX, LANG: 'C.UTF-8' },
  });
  for (const descriptor of stdio) fs.closeSync(descriptor);
  const [, stdout, stderr] = files.map((file) => fs.readFileSync(file, 'utf8'));
  fs.rmSync(folder, { recursive: true });
  return { status, stdout, stderr };
}

/** `describe` gets the machine's ways to write a path below its top folder, and gives the files to put there. */
function machine(parent, spell, start, describe) {
  const top = fs.mkdtempSync(path.join(parent, 'top-'));
  onTestFinished(() => fs.rmSync(top, { recursive: true }));
  const paths = spell(top);
  for (const folder of ['home/project/.git', 'managed']) fs.mkdirSync(path.join(top, folder), { recursive: true });
  for (const [name, content] of Object.entries(describe(paths))) {
    const file = path.resolve(top, 'home/project', name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content, null, 2));
  }
  const bare = (...args) => start([...args, '--home', paths.native('home')], path.join(top, 'home/project'));
  const spellings = new RegExp([paths.inShell(''), paths.inside('')].join('|'), 'g');
  return {
    ...paths,
    bare,
    cli: (...args) => bare(...args, '--managed-dir', paths.native('managed')),
    read: (name) => fs.readFileSync(path.resolve(top, 'home/project', name), 'utf8'),
    /** A text with the top folder left out, so that those of two machines can be compared. */
    neutral: (text) => text.replace(spellings, '/TOP/'),
  };
}

export const onLinux = (describe) =>
  machine(
    fs.realpathSync(os.tmpdir()),
    (top) => {
      const below = (name) => `${top}/${name}`;
      return { native: below, inside: below, inShell: below };
    },
    (args, cwd) => run(process.execPath, [CLI, ...args], cwd),
    describe,
  );

export const onWindows = (describe) =>
  machine(
    `${WINEPREFIX}/drive_c`,
    (top) => ({
      native: (name) => path.win32.join('C:\\', path.basename(top), name),
      inside: (name) => `C:/${path.basename(top)}/${name}`,
      inShell: (name) => `/c/${path.basename(top)}/${name}`,
    }),
    (args, cwd) => run('wine', [NODE, onDriveZ(CLI), ...args], cwd),
    describe,
  );
