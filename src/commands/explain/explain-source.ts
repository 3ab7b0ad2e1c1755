// The story of a hook or a setting: all that a check finds on its account, with the timelines.
import type { Analysis } from '../../compare/analyse.js';
import type { Comparison } from '../../compare/comparison.js';
import { gapsOf } from '../../compare/gaps.js';
import { sidesOf } from '../../compare/moves.js';
import { notesFor } from '../../compare/notes.js';
import { ranked } from '../../compare/ranking.js';
import { sourceRef } from '../../compare/sources.js';
import type { State, Track } from '../../compare/tracks/track.js';
import type { ExplainedSource, ExplainedTrack } from '../../model/explanation.js';
import type { Finding } from '../../model/report.js';
import { releaseAt } from '../../versions/releases.js';
import { changesAlong } from './changes.js';
import { diagnosisOf, sharedProblems } from './decided-call.js';

import { contextsOf, type ExplainedSubject } from './subjects.js';

const label = (state: State): string => state.label;

function explainTrack(comparison: Comparison, { subject, timeline, weigh }: Track): ExplainedTrack {
  const [before, after] = sidesOf(timeline, comparison.range);
  return {
    text: subject,
    before: before.label,
    after: after.label,
    timeline: timeline.map(({ position, value }) => ({ since: releaseAt(position), state: value.label })),
    changes: changesAlong(comparison, [timeline], { label, weigh }),
  };
}

function gapsAbout({ source, groups }: ExplainedSubject, analysis: Analysis): string[] {
  const evaluations = analysis.evaluations.flatMap((evaluation) => {
    const own = [...evaluation.unknownHooks].filter(([hook]) => hook === source);
    return own.length > 0 ? { ...evaluation, unknownHooks: new Map(own) } : [];
  });
  return gapsOf(
    { ...analysis, evaluations },
    groups.map(({ finding }) => finding),
  );
}

const NOT_SET = 'No file that is loaded sets it, and no change in the range is known to move its default.';

const isWorthTelling = ({ level, counts, conditions, standing }: Finding): boolean =>
  conditions ? standing === 'conditional' : counts || level !== 'rare';

export async function explainSubject(subject: ExplainedSubject, analysis: Analysis): Promise<ExplainedSource> {
  const { comparison } = analysis;
  const { text, source, name, compared, notCompared, problemsOn } = subject;
  const { options } = comparison.setup;
  const tracks = subject.tracks.map((track) => explainTrack(comparison, track));
  const told = new Set(tracks.flatMap(({ changes }) => changes.map(({ cause }) => cause)));
  const findings = ranked(subject.groups.map(({ finding }) => finding)).filter(isWorthTelling);
  const incomplete = source || findings.length > 0 ? gapsAbout(subject, analysis) : [NOT_SET];
  const hasMoved =
    findings.some(({ conditions }) => !conditions) ||
    tracks.some(({ before, after }, i) => before !== after && !subject.tracks[i]?.assuming);
  const unmoved = incomplete.length > 0 || subject.tracks.some(({ assuming }) => assuming) ? 'unknown' : 'same';
  const [older, newer] = contextsOf(comparison);
  return {
    text,
    source: source && sourceRef(source, options),
    verdict: hasMoved ? 'changed' : unmoved,
    compared,
    notCompared,
    incomplete,
    tracks,
    findings: findings.filter(({ cause }) => !told.has(cause)),
    notes: notesFor(comparison).filter(({ summary }) => summary.includes(name)),
    diagnoses: sharedProblems(await problemsOn(older), await problemsOn(newer)).map((problem) =>
      diagnosisOf(problem, options),
    ),
  };
}
