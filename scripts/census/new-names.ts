// What a release names for the first time. No recording can hold such a name, so the census has to speak up.
import { SEEN, withoutSurface } from '../../src/engine/hook-protocol/census-data.js';
import type { CensusMove } from './compile.js';

const HOOK_EVENT = /^hooks\.(\w+): /;

export interface NewName {
  /** The list in changelog-data/lists that it belongs in. */
  readonly list: 'versioned-tools' | 'hook-events' | 'setting-types';
  readonly name: string;
}

export function newNameOf({ subject, aspect, before, after }: CensusMove): NewName | undefined {
  if (before || !after) return undefined;
  if (subject === 'tools') return { list: 'versioned-tools', name: withoutSurface(aspect) };
  if (!subject.startsWith('schema:')) return undefined;
  const event = HOOK_EVENT.exec(aspect)?.[1];
  if (event) return { list: 'hook-events', name: event };
  return { list: 'setting-types', name: aspect === SEEN ? subject.replace('schema:', '') : aspect.replace(/: .*/, '') };
}
