import type { SetupOptions } from '../../setup/types.js';
import { asInRule, asNative } from '../../support/paths.js';

const HOME = /^(?:\/home\/[^/]+|(?:[A-Z]:)?\/Users\/[^/]+|\/root)(?=\/)/;

/** Rewrites the paths of a session that ran in another checkout, or on another machine, as this project's. */
export type Relocation = (text: string) => string;

/** A command on Windows may write `C:/x` as `C:\x` or `/c/x`. */
const inEachSpelling = (from: string, to: string): [string, string][] => [
  [asNative(from), asNative(to)],
  [asInRule(from), asInRule(to)],
  [from, to],
];

export function relocationOf(
  checkout: string,
  { project, home }: SetupOptions,
  isForeign: boolean,
): Relocation | undefined {
  if (checkout === project || checkout.length < 2) return undefined;
  const otherHome = isForeign ? HOME.exec(checkout)?.[0] : undefined;
  const moves = new Map([
    ...inEachSpelling(checkout, project),
    ...inEachSpelling(project, project),
    ...(otherHome ? inEachSpelling(otherHome, home) : []),
  ]);
  const folders = [...moves.keys()].sort((a, b) => b.length - a.length).map((folder) => folder.replace(/\W/g, '\\$&'));
  const pattern = new RegExp(`(?<![\\w.~-])(?:${folders.join('|')})(?![\\w.-])`, 'g');
  return (text) => text.replace(pattern, (folder) => moves.get(folder) ?? folder);
}
