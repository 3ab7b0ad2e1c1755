// The hooks on an event, and the places that set a key, each with what a check finds on its account.
import type { Analysis } from '../../compare/analyse.js';
import { type Comparison, modeOnFrom } from '../../compare/comparison.js';
import { isSameHook } from '../../compare/evaluate.js';
import type { Grouped } from '../../compare/findings.js';
import { sourceRef } from '../../compare/sources.js';
import { partlyComparedEvents } from '../../compare/tracks/index.js';
import { stateTimeline, type Track } from '../../compare/tracks/track.js';
import { testMatcher } from '../../engine/hook-protocol/matcher.js';
import type { Context } from '../../engine/types.js';
import type { ExplainedSource } from '../../model/explanation.js';
import type { Hook, Setting, Source } from '../../setup/types.js';
import { hookProblems, settingProblems } from './checks/as-written.js';
import { contextOn, type Problem } from './decided-call.js';
import type { EventQuestion } from './questions.js';

/** On `from` and on `to`. */
export function contextsOf(comparison: Comparison): [Context, Context] {
  const { setup, toSetup = setup, range, surface } = comparison;
  const mode = modeOnFrom(comparison);
  return [contextOn(range.from, setup, { surface }, mode), contextOn(range.to, toSetup, { surface }, mode)];
}

/** A hook, or a setting that need not be written anywhere. */
export interface ExplainedSubject extends Pick<ExplainedSource, 'text' | 'compared' | 'notCompared'> {
  readonly source?: Source;
  /** What changelog entries call it. */
  readonly name: string;
  readonly tracks: readonly Track[];
  readonly groups: readonly Grouped[];
  problemsOn(context: Context): Problem[] | Promise<Problem[]>;
}

/** The tracks and findings that rest on a source. */
function restingOn(
  isOwn: (source: Source | undefined) => boolean,
  { tracks, groups }: Pick<Analysis, 'tracks' | 'groups'>,
): Pick<ExplainedSubject, 'tracks' | 'groups'> {
  return {
    tracks: tracks.filter(({ timeline }) => timeline.some(({ value }) => isOwn(value.by))),
    groups: groups.filter(({ shifts }) =>
      shifts.some(({ source, related, assuming }) => [source, related, assuming?.hook].some(isOwn)),
    ),
  };
}

function hookSubject(hook: Hook, analysis: Analysis): ExplainedSubject {
  const { setup, hooks } = analysis.comparison;
  const isPartly = partlyComparedEvents(setup).includes(hook.event);
  return {
    text: sourceRef(hook, setup.options).text,
    source: hook,
    name: hook.event,
    ...restingOn((source) => source?.kind === 'hook' && isSameHook(source, hook), analysis),
    compared: isPartly
      ? 'whether it starts'
      : 'whether it starts, the input that it relies on, and what becomes of its answer',
    notCompared: isPartly ? 'what it is sent, and what becomes of its answer' : undefined,
    problemsOn: (context) => hookProblems(hook, context, hooks),
  };
}

/** Empty when the setup has no hook on the event. */
export function hooksOnEvent({ event, name }: EventQuestion, analysis: Analysis): ExplainedSubject[] {
  const hooks = analysis.comparison.setup.hooks.filter((hook) => hook.event.toLowerCase() === event.toLowerCase());
  const isNamed = ({ matcher }: Hook): boolean =>
    name === undefined ||
    contextsOf(analysis.comparison).some(({ behaviour }) => testMatcher(matcher, name, behaviour));
  return (hooks.some(isNamed) ? hooks.filter(isNamed) : hooks).map((hook) => hookSubject(hook, analysis));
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

/** A plain word, such as `enabled`, is in too many remedies. */
const CAMEL_CASE = /[a-z][A-Z]/;

const overlap = (a: string, b: string): boolean => `${a}.`.startsWith(`${b}.`) || `${b}.`.startsWith(`${a}.`);

/** The MCP servers and hooks that use a variable which some release in the range gives them otherwise. */
function usersOfVariable(name: string, { tracks, groups, comparison }: Analysis): ExplainedSubject[] {
  const isAbout = (subject: unknown): boolean => typeof subject === 'string' && subject.split(/\W+/).includes(name);
  const about = {
    tracks: tracks.filter(({ subject }) => isAbout(subject)),
    groups: groups.filter(({ shifts }) => shifts.some(({ subject }) => isAbout(subject))),
  };
  const sources = new Set(about.tracks.flatMap(({ timeline }) => timeline.flatMap(({ value }) => value.by ?? [])));
  return [...sources].map((source) => ({
    text: sourceRef(source, comparison.setup.options).text,
    source,
    name,
    ...restingOn((other) => other === source, about),
    compared: `what it gets for ${name}`,
    notCompared: "the variable's other effects",
    problemsOn: () => [],
  }));
}

/** One for each file that sets the key, and for each user of a variable; one without a source when there is neither. */
export function settingsOfKey(key: string, analysis: Analysis): ExplainedSubject[] {
  const { comparison } = analysis;
  const name = key.split('.').at(-1) as string;
  const written = contextsOf(comparison).flatMap(({ policy }) => [
    ...policy.settingInEachScope(key),
    ...policy.dropped.flatMap(({ entry }) => (entry.kind === 'setting' && entry.key === key ? entry : [])),
  ]);
  const settings = [...new Map(written.map((setting) => [setting.origin.file, setting])).values()];
  // A default that moved concerns a key that nobody wrote, and the remedy then names it.
  const naming = analysis.groups.filter(
    ({ finding }) => !finding.source && finding.remedy.includes(name) && CAMEL_CASE.test(name),
  );

  const users = key.startsWith('env.') ? usersOfVariable(name, analysis) : [];
  const places = (settings.length + users.length > 0 ? settings : [undefined]).map((setting): ExplainedSubject => {
    const isOwn = (source: Source | undefined): boolean =>
      source !== undefined && source.origin.file === setting?.origin.file && overlap(source.origin.path.join('.'), key);
    const { tracks, groups } = restingOn(isOwn, analysis);
    const loading = setting && tracks.length === 0 ? loadTrack(comparison, setting) : undefined;
    return {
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
  });
  return [...places, ...users];
}
