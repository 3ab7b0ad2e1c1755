// The files of changelog-data/census.
import fs from 'node:fs';
import type { CensusData } from '../../src/engine/hook-protocol/census-data.js';

const FOLDER = 'changelog-data/census';

/** By the name of the play. */
export const readCensus = (): Record<string, CensusData> =>
  Object.fromEntries(
    (fs.existsSync(FOLDER) ? fs.readdirSync(FOLDER) : []).map((file) => [
      file.replace('.json', ''),
      JSON.parse(fs.readFileSync(`${FOLDER}/${file}`, 'utf8')),
    ]),
  );

const lines = (entries: object, indent: string, write: (value: object) => string): string =>
  `{\n${Object.entries(entries)
    .map(([key, value]) => `${indent} ${JSON.stringify(key)}: ${write(value)}`)
    .join(',\n')}\n${indent}}`;

/** One subject to a line. */
export function writeCensus(play: string, data: CensusData): void {
  fs.writeFileSync(`${FOLDER}/${play}.json`, `${lines(data, '', (part) => lines(part, ' ', JSON.stringify))}\n`);
}
