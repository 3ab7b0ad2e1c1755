import { InputError } from '../errors.js';
import type { ChangeId } from '../versions/behaviour.js';
import { BASELINE, CHANGES, LISTS, NOTES } from '../versions/data.generated.js';
import type { BaselineData, ChangeData, NoteData } from '../versions/data-types.js';
import { OLDEST } from '../versions/releases.js';

export interface CataloguedChange extends ChangeData {
  readonly id: string;
  /** What it adds to and removes from the built-in lists. */
  readonly lists: readonly {
    readonly list: string;
    readonly adds?: readonly string[];
    readonly removes?: readonly string[];
  }[];
}

export interface CataloguedNote extends NoteData {
  readonly id: string;
}

export interface CataloguedBaseline extends BaselineData {
  readonly id: string;
  readonly release: string;
}

export type CatalogueEntry = CataloguedChange | CataloguedNote | CataloguedBaseline;

export const BASELINE_ENTRY: CataloguedBaseline = { id: 'baseline', release: OLDEST, ...BASELINE };

export const changeEntry = (id: ChangeId): CataloguedChange => ({
  id,
  ...CHANGES[id],
  lists: Object.entries(LISTS)
    .map(([list, { addedBy, removedBy }]) => ({ list, adds: addedBy?.[id], removes: removedBy?.[id] }))
    .filter(({ adds, removes }) => adds || removes),
});

const MAX_SUGGESTIONS = 5;

const trigrams = (text: string): Set<string> => new Set([...text].map((_, i) => `-${text}-`.slice(i, i + 3)));

/** The ids most like a text: they share its triples of letters, so a typo or a single word both find one. */
function nearIds(text: string): string[] {
  const asId = text
    .slice(0, 100)
    .toLowerCase()
    .replace(/[\s_]+/g, '-');
  const wanted = [...trigrams(asId)];
  const scored = [...Object.keys(CHANGES), ...Object.keys(NOTES)].map((id) => {
    const has = trigrams(id);
    return { id, share: wanted.filter((trigram) => has.has(trigram)).length / wanted.length };
  });
  const best = Math.max(...scored.map(({ share }) => share));
  return scored
    .filter(({ share }) => share >= Math.max(0.5, best * 0.8))
    .sort((a, b) => b.share - a.share)
    .slice(0, MAX_SUGGESTIONS)
    .map(({ id }) => id);
}

/** A change, a note on one that is not modelled, or the baseline. */
export function findChange(id: string): CatalogueEntry {
  if (id === BASELINE_ENTRY.id) return BASELINE_ENTRY;
  if (Object.hasOwn(CHANGES, id)) return changeEntry(id as ChangeId);
  if (Object.hasOwn(NOTES, id)) return { id, ...(NOTES[id] as NoteData) };
  const near = /^v?\d+\.\d+\.\d+$/.test(id) ? [] : nearIds(id);
  const hint =
    near.length > 0
      ? `Did you mean:\n  ${near.join('\n  ')}`
      : '`cc-upgrade-check changes --from A --to B` lists them.';
  throw new InputError(`No change has the id "${id}". ${hint}`);
}
