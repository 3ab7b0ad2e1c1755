import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';

const ROOT = 'src/engine';
/** Within `bash/`, imports point down this list only. */
const BASH_LAYERS = ['checks', 'programs', 'parse'];

const sources = fs.readdirSync(ROOT, { recursive: true }).filter((file) => file.endsWith('.ts'));
const textOf = (file) => fs.readFileSync(path.join(ROOT, file), 'utf8');
const importsOf = (file) =>
  [...textOf(file).matchAll(/from '(\.[^']*)\.js'/g)].map(([, to]) => `${path.join(path.dirname(file), to)}.ts`);

const depthOf = (file) => BASH_LAYERS.findIndex((layer) => file.startsWith(path.join('bash', layer, path.sep)));

test('no import within bash points up', () => {
  const upward = sources.flatMap((file) =>
    importsOf(file)
      .filter((target) => depthOf(target) >= 0 && depthOf(target) < depthOf(file))
      .map((target) => `${file} imports ${target}`),
  );
  expect(upward).toEqual([]);
});

test('no module has a variable of its own', () => {
  expect(sources.filter((file) => /^(export )?let /m.test(textOf(file)))).toEqual([]);
});
