import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';

/** Imports point down this list only, types too. */
const LAYERS = [
  ['cli', 'index.ts'],
  ['commands'],
  ['report'],
  ['real-releases'],
  ['compare'],
  ['calls'],
  ['hook-runner'],
  ['engine'],
  ['setup'],
  ['versions'],
  ['model'],
  ['support'],
];

const depthOf = (file) => LAYERS.findIndex((names) => names.includes(file.split(path.sep)[0]));
const sources = fs.readdirSync('src', { recursive: true }).filter((file) => file.endsWith('.ts'));

const importsOf = (file) =>
  [...fs.readFileSync(path.join('src', file), 'utf8').matchAll(/(?:from |import\(?) ?'(\.[^']*)\.js'/g)].map(
    ([, target]) => `${path.join(path.dirname(file), target)}.ts`,
  );

test('every source file is in a layer', () => {
  expect(sources.filter((file) => depthOf(file) < 0)).toEqual([]);
});

test('no import points up', () => {
  const upward = sources.flatMap((file) =>
    importsOf(file)
      .filter((target) => depthOf(target) < depthOf(file))
      .map((target) => `${file} imports ${target}`),
  );
  expect(upward).toEqual([]);
});
