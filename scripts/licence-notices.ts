// The notices that the licences of the bundled libraries require.
import fs from 'node:fs';
import path from 'node:path';

const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;
const LICENCE_FILE = /^licen[cs]e/i;
const COPYRIGHT = /Copyright \(c\).*/g;
const MIT_TERMS = /Permission is hereby granted.*/s;

const read = (...file: string[]): string => fs.readFileSync(path.join(...file), 'utf8');

/** An MIT package may have no licence file, and name its authors at the top of its code instead. */
function licenceOf(folder: string, license: string): string {
  const file = fs.readdirSync(folder).find((name) => LICENCE_FILE.test(name));
  if (file) return read(folder, file);
  const code = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => /\.m?js$/.test(name));
  const holders = new Set(code.flatMap((name) => read(folder, name).match(COPYRIGHT) ?? []));
  if (license !== 'MIT' || holders.size === 0) throw new Error(`${folder} is bundled, and has no licence text.`);
  return `${[...holders].join('\n')}\n\n${MIT_TERMS.exec(read('LICENSE'))?.[0]}`;
}

/** `modules` are the paths of the bundled files. */
export function licenceNotices(modules: readonly string[]): string {
  const folders = new Set(modules.flatMap((file) => PACKAGE_FOLDER.exec(file)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(read(folder, 'package.json'));
    return `${name} ${version} (${license})\n\n${licenceOf(folder, license).trim()}\n`;
  });
  return ['This package includes these libraries.\n', ...notices].join(`\n${'-'.repeat(80)}\n\n`);
}
