// Which entries of a baseline a run can speak of. Another run may need the rest.
import { behaviourOf, type ChangeId } from '../../versions/behaviour.js';
import { CHANGES } from '../../versions/data.generated.js';
import type { Analysis } from '../analyse.js';
import { OTHER_MANAGED_SETTINGS } from '../causes.js';
import { type Comparison, modeOnFrom } from '../comparison.js';
import { NOT_NEEDED } from '../hook-cache.js';
import { sourceRef } from '../sources.js';
import { type Acceptance, isOfFormat1 } from './acceptance.js';

function isInRange(entry: Acceptance, { range, toSetup }: Comparison): boolean {
  const { cause } = entry;
  if (cause === OTHER_MANAGED_SETTINGS) return toSetup !== undefined;
  // `verify` has causes of its own, and later data has more. Any other is a change that was withdrawn from the data.
  if (!Object.hasOwn(CHANGES, cause)) return isOfFormat1(entry) && cause !== 'observed';
  return behaviourOf(range.from).has(cause as ChangeId) !== behaviourOf(range.to).has(cause as ChangeId);
}

/** A file that does not load, or hooks that are switched off, hide their findings for now. */
const isPartlyOff = ({ setup, range, surface }: Comparison): boolean =>
  setup
    .policy(behaviourOf(range.from), surface)
    .dropped.some(({ extent, lost }) => extent === 'file' || lost.some(({ kind }) => kind === 'hook'));

/** Whether this run would have met an entry's finding, if it were still there. */
export function couldMeet({
  comparison,
  gathered,
  history,
  evaluations,
  refusingHooks,
}: Analysis): (entry: Acceptance) => boolean {
  const { setup, surface, strict } = comparison;
  if (gathered.primary.some(({ origin }) => origin === 'given') || isPartlyOff(comparison)) return () => false;
  const written = new Set([...setup.rules, ...setup.hooks].map((source) => sourceRef(source, setup.options).text));
  const scopes = new Set([
    'project',
    ...[...setup.documents, ...setup.rules.map(({ origin }) => origin)].map(({ scope }) => scope),
  ]);
  const allHooksAnswered =
    refusingHooks.size === 0 &&
    evaluations.every(({ unknownHooks }) => [...unknownHooks.values()].every((reason) => reason === NOT_NEEDED));
  const isSameRun = (entry: Acceptance): boolean =>
    (entry.surface ?? 'interactive') === surface &&
    (entry.mode ?? 'default') === modeOnFrom(comparison) &&
    (!entry.calls || (entry.calls === 'history' && history.total > 0 && history.tooOld === 0)) &&
    // Format 1 was written from every spelling.
    (strict || !(entry.level || isOfFormat1(entry))) &&
    allHooksAnswered;
  const isSourceGone = ({ source }: Acceptance): boolean =>
    !!source && /^(?:allow|ask|deny|\w+ hook)\b/.test(source) && !written.has(source);
  return (entry) =>
    isInRange(entry, comparison) && scopes.has(entry.scope ?? 'project') && (isSourceGone(entry) || isSameRun(entry));
}
