// The story of a hook or a setting: all that a check finds on its account, with the timelines.
import type { Analysis } from '../../compare/analyse.js';
import { type Comparison, modeOnFrom } from '../../compare/comparison.js';
import { isSameHook } from '../../compare/evaluate.js';
import type { Grouped } from '../../compare/findings.js';
import { gapsOf } from '../../compare/gaps.js';
import { sidesOf } from '../../compare/moves.js';
import { notesFor } from '../../compare/notes.js';
import { ranked } from '../../compare/ranking.js';
import { sourceRef } from '../../compare/sources.js';
import { partlyComparedEvents } from '../../compare/tracks/index.js';
import { type State, stateTimeline, type Track } from '../../compare/tracks/track.js';
import { testMatcher } from '../../engine/hook-protocol/matcher.js';
import type { Context } from '../../engine/types.js';
import type { ExplainedSource, ExplainedTrack } from '../../model/explanation.js';
import type { Hook, Setting, Source } from '../../setup/types.js';
import { RELEASES } from '../../versions/releases.js';
import { changesAlong } from './changes.js';
import { hookProblems, settingProblems } from './checks/as-written.js';
import { contextOn, diagnosisOf, type Problem, sharedProblems } from './decided-call.js';
import type { EventQuestion } from './questions.js';

const label = (state: State): string => state.label;

function explainTrack(comparison: Comparison, { subject, timeline, weigh }: Track): ExplainedTrack {
  const [before, after] = sidesOf(timeline, comparison.range);
  return {
    text: subject,
    before: before.label,
    after: after.label,
    timeline: timeline.map(({ position, value }) => ({ since: RELEASES[position] as string, state: value.label })),
    changes: changesAlong(comparison, [timeline], { label, weigh }),
  };
}

function contextsOf(comparison: Comparison): [Context, Context] {
  const { setup, toSetup = setup, range, surface } = comparison;
  const mode = modeOnFrom(comparison);
  return [contextOn(range.from, setup, { surface }, mode), contextOn(range.to, toSetup, { surface }, mode)];
}

/** A hook, or a setting that need not be written anywhere. */
interface Subject extends Pick<ExplainedSource, 'text' | 'compared' | 'notCompared'> {
  readonly source?: Source;
  /** What changelog entries call it. */
  readonly name: string;
  readonly tracks: readonly Track[];
  readonly groups: readonly Grouped[];
  problemsOn(context: Context): Problem[];
}

function gapsAbout({ source, groups }: Subject, analysis: Analysis): string[] {
  const evaluations = analysis.evaluations.flatMap((evaluation) => {
    const own = [...evaluation.unknownHooks].filter(([hook]) => hook === source);
    return own.length > 0 ? { ...evaluation, unknownHooks: new Map(own) } : [];
  });
  return gapsOf(
    { ...analysis, evaluations },
    groups.map(({ finding }) => finding),
  );
}

function explainSubject(subject: Subject, analysis: Analysis): ExplainedSource {
  const { comparison } = analysis;
  const { text, source, name, compared, notCompared, problemsOn } = subject;
  const { options } = comparison.setup;
  const tracks = subject.tracks.map((track) => explainTrack(comparison, track));
  const told = new Set(tracks.flatMap(({ changes }) => changes.map(({ cause }) => cause)));
  const findings = ranked(subject.groups.map(({ finding }) => finding)).filter(
    ({ level, counts }) => counts || level !== 'rare',
  );
  const incomplete = gapsAbout(subject, analysis);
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
    diagnoses: sharedProblems(problemsOn(older), problemsOn(newer)).map((problem) => diagnosisOf(problem, options)),
  };
}

/** The tracks and findings that rest on a source. */
function restingOn(
  isOwn: (source: Source | undefined) => boolean,
  { tracks, groups }: Analysis,
): Pick<Subject, 'tracks' | 'groups'> {
  return {
    tracks: tracks.filter(({ timeline }) => timeline.some(({ value }) => isOwn(value.by))),
    groups: groups.filter(({ shifts }) =>
      shifts.some(({ source, related, assuming }) => [source, related, assuming?.hook].some(isOwn)),
    ),
  };
}

function explainHook(hook: Hook, analysis: Analysis): ExplainedSource {
  const { setup } = analysis.comparison;
  const isPartly = partlyComparedEvents(setup).includes(hook.event);
  const subject: Subject = {
    text: sourceRef(hook, setup.options).text,
    source: hook,
    name: hook.event,
    ...restingOn((source) => source?.kind === 'hook' && isSameHook(source, hook), analysis),
    compared: isPartly
      ? 'whether it starts'
      : 'whether it starts, the input that it relies on, and what becomes of its answer',
    notCompared: isPartly ? 'what it is sent, and what becomes of its answer' : undefined,
    problemsOn: (context) => hookProblems(hook, context),
  };
  return explainSubject(subject, analysis);
}

/** Empty when the setup has no hook on the event. */
export function explainEvent({ event, name }: EventQuestion, analysis: Analysis): ExplainedSource[] {
  const hooks = analysis.comparison.setup.hooks.filter((hook) => hook.event.toLowerCase() === event.toLowerCase());
  const isNamed = ({ matcher }: Hook): boolean =>
    name === undefined ||
    contextsOf(analysis.comparison).some(({ behaviour }) => testMatcher(matcher, name, behaviour));
  return (hooks.some(isNamed) ? hooks.filter(isNamed) : hooks).map((hook) => explainHook(hook, analysis));
}

/** Whether the value that is written for a key is the one that a release goes by. */
function loadTrack(comparison: Comparison, setting: Setting): Track {
  const { key, origin } = setting;
  return {
    subject: 'this value',
    timeline: stateTimeline(comparison, (setup, behaviour) => {
      const values = setup.policy(behaviour, comparison.surface).settingInEachScope(key);
      return { label: values.some((value) => value.origin.file === origin.file) ? 'loaded' : 'ignored' };
    }),
    weigh: (_, after) => ({ kind: after.label === 'loaded' ? 'newly-active' : 'stops-working', level: 'breaks' }),
  };
}

const overlap = (a: string, b: string): boolean => `${a}.`.startsWith(`${b}.`) || `${b}.`.startsWith(`${a}.`);

/** One for each file that sets the key; one without a source when none does. */
export function explainSetting(key: string, analysis: Analysis): ExplainedSource[] {
  const { comparison } = analysis;
  const name = key.split('.').at(-1) as string;
  const written = contextsOf(comparison).flatMap(({ policy }) => [
    ...policy.settingInEachScope(key),
    ...policy.dropped.flatMap(({ entry }) => (entry.kind === 'setting' && entry.key === key ? entry : [])),
  ]);
  const settings = [...new Map(written.map((setting) => [setting.origin.file, setting])).values()];
  // A default that moved concerns a key that nobody wrote, and the remedy then names it.
  const naming = analysis.groups.filter(
    ({ finding }) => !finding.source && finding.remedy.includes(name) && name !== key.toLowerCase(),
  );

  return (settings.length > 0 ? settings : [undefined]).map((setting) => {
    const isOwn = (source: Source | undefined): boolean =>
      source !== undefined && source.origin.file === setting?.origin.file && overlap(source.origin.path.join('.'), key);
    const { tracks, groups } = restingOn(isOwn, analysis);
    const loading = setting && tracks.length === 0 ? loadTrack(comparison, setting) : undefined;
    const subject: Subject = {
      text: setting ? sourceRef(setting, comparison.setup.options).text : key,
      source: setting,
      name,
      tracks: loading && loading.timeline.length > 1 ? [loading] : tracks,
      groups: [...groups, ...naming],
      compared: setting
        ? 'whether it is loaded, and the calls and hooks that rest on it'
        : 'the calls and hooks that rest on its default',
      notCompared: 'its other effects',
      problemsOn: (context) => settingProblems(key, setting, context),
    };
    return explainSubject(subject, analysis);
  });
}
