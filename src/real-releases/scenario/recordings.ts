import fs from 'node:fs';
import path from 'node:path';
import type { Recording } from './scenario.js';

export const RECORDINGS_FOLDER = 'changelog-data/recordings';

/** The recordings in a folder, each named after its file. */
export function readRecordings(folder: string = RECORDINGS_FOLDER, only = /(?:)/): Recording[] {
  return fs
    .readdirSync(folder)
    .map((file) => path.parse(file))
    .filter(({ name, ext }) => ext === '.json' && only.test(name))
    .map(({ name, base }) => ({ ...JSON.parse(fs.readFileSync(path.join(folder, base), 'utf8')), name }));
}
