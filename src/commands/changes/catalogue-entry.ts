import type { CataloguedBaseline, CataloguedChange, CatalogueEntry } from '../../model/catalogue.js';
import type { NoteData } from '../../model/changelog-data.js';
import { InputError } from '../../support/errors.js';
import type { ChangeId } from '../../versions/behaviour.js';
import { BASELINE, CHANGES, LISTS, NOTES } from '../../versions/data.generated.js';
import { OLDEST } from '../../versions/releases.js';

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
