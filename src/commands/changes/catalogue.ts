import { type Analysis, analyse } from '../../compare/analyse.js';
import { type CheckOptions, withComparison } from '../../compare/comparison.js';
import { gatherCalls } from '../../compare/gather-calls.js';
import { movesOf, standingMovesOf } from '../../compare/moves.js';
import { notesFor, notesIn } from '../../compare/notes.js';
import { changesIn } from '../../compare/range.js';
import { blame } from '../../compare/shifts.js';
import { sourceRef } from '../../compare/sources.js';
import { sourceOfMove } from '../../compare/tracks/track.js';
import type { Catalogue, MarkedChange } from '../../model/catalogue.js';
import type { Source } from '../../setup/types.js';
import { type ChangeId, flipsOf } from '../../versions/behaviour.js';
import { compareReleases, NEWEST, releaseAt } from '../../versions/releases.js';
import { BASELINE_ENTRY, changeEntry } from './catalogue-entry.js';

interface Touch {
  certain: boolean;
  readonly sources: Set<Source>;
}

const certaintyOf = ({ certain }: Touch): 'yes' | 'maybe' => (certain ? 'yes' : 'maybe');

/** The changes that move a call of the user's own on some release in the range, reverted ones too. */
function touchesOf({ comparison, evaluations, tracks }: Analysis): Map<ChangeId, Touch> {
  const touches = new Map<ChangeId, Touch>();
  const note = (causes: readonly ChangeId[], certain: boolean, source?: Source): void => {
    for (const cause of causes) {
      const touch = touches.get(cause) ?? { certain, sources: new Set() };
      touch.certain ||= certain;
      if (source) touch.sources.add(source);
      touches.set(cause, touch);
    }
  };
  for (const { call, courses } of evaluations)
    for (const { timeline, assuming } of courses)
      for (const move of [...movesOf(timeline), ...standingMovesOf(timeline)]) {
        const { own, source } = blame(comparison, call, move);
        if (own) note(move.causes, !assuming, source);
      }
  for (const move of tracks.flatMap(({ timeline }) => movesOf(timeline))) {
    const source = sourceOfMove(comparison, move);
    if (source) note(move.causes, true, source);
  }
  return touches;
}

export function catalogueOf(analysis: Analysis): Catalogue {
  const { comparison } = analysis;
  const { range, setup, hooks } = comparison;
  const touches = touchesOf(analysis);
  const relevant = new Set(notesFor(comparison).map(({ id }) => id));
  const changes = changesIn(range).map((id): MarkedChange => {
    const touch = touches.get(id);
    return {
      ...changeEntry(id),
      release: releaseAt(flipsOf(id).find((flip) => flip > range.low) ?? 0),
      touches: touch ? certaintyOf(touch) : 'no',
      sources: [...(touch?.sources ?? [])].map((source) => sourceRef(source, setup.options)),
    };
  });
  const beyond = range.beyondData && `The data ends at ${NEWEST}: what ${range.beyondData} changes is not known.`;
  return {
    schemaVersion: 1,
    from: range.from,
    to: range.to,
    baseline: range.low === 0 ? BASELINE_ENTRY : undefined,
    changes: changes.sort((a, b) => compareReleases(a.release, b.release)),
    notes: notesIn(range)
      .reverse()
      .map((note) => ({ ...note, couldTouch: relevant.has(note.id) })),
    warnings: [beyond, hooks.treatment.fallback].filter((warning) => typeof warning === 'string'),
  };
}

/** The known changes between two releases, marking those that touch the setup. */
export const listChanges = (options: CheckOptions = {}): Promise<Catalogue> =>
  withComparison(options, async (comparison) =>
    catalogueOf(await analyse(comparison, await gatherCalls(comparison, options))),
  );
