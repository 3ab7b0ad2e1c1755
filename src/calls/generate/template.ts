import { compilePieces } from '../../engine/wildcard.js';

/** The literal pieces of a pattern. Any text may stand between two of them, so `git push *` is `['git push ', '']`. */
export type Template = readonly string[];

export const firstMatch = (template: Template, samples: readonly string[]): string | undefined =>
  samples.find(compilePieces(template));

/** The template of texts that hold `template` anywhere. */
export const anywhere = (template: Template): Template => ['', ...template.filter(Boolean), ''];

/** A template whose texts match both, if there is one. */
export function overlap(a: Template, b: Template): Template | undefined {
  if (a.length === 1) return firstMatch(b, a) === undefined ? undefined : a;
  if (b.length === 1) return overlap(b, a);
  const longer = (x = '', y = '', holds: 'startsWith' | 'endsWith'): string | undefined =>
    [x, y].find((text) => text[holds](x) && text[holds](y));
  const first = longer(a[0], b[0], 'startsWith');
  const last = longer(a.at(-1), b.at(-1), 'endsWith');
  if (first === undefined || last === undefined) return undefined;
  const middle = new Set([...a.slice(1, -1), ...b.slice(1, -1)]);
  return [first, ...[...middle].filter((piece) => !first.includes(piece)), last];
}

/** The first item of each list, then the second of each, and so on: a limit then cuts all lists alike. */
export function inTurn<T>(lists: readonly (readonly T[])[]): T[] {
  const length = Math.max(0, ...lists.map((list) => list.length));
  return Array.from({ length }, (_, i) => lists.flatMap((list) => list.slice(i, i + 1))).flat();
}
