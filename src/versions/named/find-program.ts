import fs from 'node:fs';
import path from '../../support/paths.js';

/** One inside the project is passed over: the checkout may be a stranger's, and `npx` puts its programs on PATH. */
export function findProgram(name: string, project: string): string | undefined {
  const names = process.platform === 'win32' ? [`${name}.exe`, `${name}.cmd`] : [name];
  return (process.env.PATH ?? '')
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder))
    .map((folder) => path.resolve(folder))
    .filter((folder) => folder !== project && !folder.includes('node_modules/.bin'))
    .flatMap((folder) => names.map((file) => path.join(folder, file)))
    .find((file) => fs.existsSync(file));
}
