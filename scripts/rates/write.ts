import fs from 'node:fs';

export function writeRates(name: string, value: unknown): void {
  fs.writeFileSync(`changelog-data/rates/${name}.json`, `${JSON.stringify(value, null, 2)}\n`);
}
