import path from 'node:path';
import type { ToolInput } from '../../model/call.js';
import type { SetupOptions } from '../../setup/types.js';

const HOME = /^(?:\/home\/[^/]+|\/Users\/[^/]+|\/root|[A-Z]:\\Users\\[^\\]+)(?=[\\/])/;

/** Rewrites the paths of a session that ran in another checkout, or on another machine, as this project's. */
export interface Relocation {
  path(file: string): string;
  input(input: ToolInput): ToolInput;
}

export function relocationOf(
  checkout: string,
  { project, home }: SetupOptions,
  isForeign: boolean,
): Relocation | undefined {
  if (checkout === project || checkout.length < 2) return undefined;
  const otherHome = isForeign ? HOME.exec(checkout)?.[0] : undefined;
  const moves = new Map([[checkout, project], [project, project], ...(otherHome ? [[otherHome, home] as const] : [])]);
  const folders = [...moves.keys()].sort((a, b) => b.length - a.length).map((folder) => folder.replace(/\W/g, '\\$&'));
  const pattern = new RegExp(`(?<![\\w.~-])(?:${folders.join('|')})(?![\\w.-])`, 'g');
  const inText = (text: string): string => text.replace(pattern, (folder) => moves.get(folder) ?? folder);
  const inPath = (file: string): string =>
    checkout.includes('\\') ? inText(file).replaceAll('\\', path.sep) : inText(file);
  const inField = (field: string, value: unknown): unknown =>
    typeof value !== 'string' ? value : field.endsWith('path') ? inPath(value) : inText(value);
  return {
    path: inPath,
    input: (input) => Object.fromEntries(Object.entries(input).map(([field, value]) => [field, inField(field, value)])),
  };
}
