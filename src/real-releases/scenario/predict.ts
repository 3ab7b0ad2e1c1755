import { type Evaluation, evaluateCalls, labelOf } from '../../compare/evaluate.js';
import { HookCache } from '../../compare/hook-cache.js';
import { rangeOf } from '../../compare/range.js';
import { stepAt } from '../../compare/timeline.js';
import { compareReleases, positionOf } from '../../versions/releases.js';
import { scenarioHookRunner } from './hook-runner.js';
import type { Label, Recording, Scenario } from './scenario.js';
import { scenarioCalls, scenarioSetup } from './setup.js';

export const scenarioHooks = (scenario: Scenario): HookCache =>
  new HookCache({ mode: 'run', createRunner: async () => scenarioHookRunner(scenario), budgetSeconds: 600 });

/** What the engine says of each of a scenario's calls. */
export async function predict(scenario: Scenario, from: string, to: string): Promise<Evaluation[]> {
  const hooks = scenarioHooks(scenario);
  try {
    return await evaluateCalls(
      { setup: scenarioSetup(scenario), range: rangeOf(from, to), hooks },
      scenarioCalls(scenario),
    );
  } finally {
    await hooks.close();
  }
}

/** A prediction on one release, in the terms of a recording. */
export function predictedLabel(scenario: Scenario, { courses }: Evaluation, release: string): Label {
  const { value } = stepAt(courses[0].timeline, positionOf(release));
  if (value.outcome === 'classifier' && scenario.sideAnswer) return 'allow';
  return scenario.during ? value.outcome : labelOf(value);
}

export const observedLabel = (observed: Readonly<Record<string, Label>>, release: string): Label | undefined =>
  Object.entries(observed).findLast(([since]) => compareReleases(since, release) <= 0)?.[1];

export interface Replay {
  readonly evaluation: Evaluation;
  /** The recorded releases on which the engine says something else. */
  readonly misses: readonly { readonly release: string; readonly observed?: Label; readonly predicted: Label }[];
}

/** Holds the engine against a recording, call by call. */
export async function replay(recording: Recording): Promise<Replay[]> {
  const { releases, calls } = recording;
  const evaluations = await predict(recording, releases[0] as string, releases.at(-1) as string);
  return evaluations.map((evaluation, i) => ({
    evaluation,
    misses: releases
      .map((release) => ({
        release,
        observed: observedLabel(calls[i]?.observed ?? {}, release),
        predicted: predictedLabel(recording, evaluation, release),
      }))
      .filter(({ observed, predicted }) => observed !== predicted),
  }));
}

/** The recording with a waiver on just those calls that the engine gets wrong. A new one gives `reason`. */
export async function withWaivers(recording: Recording, reason?: string): Promise<Recording> {
  const replays = await replay(recording);
  const calls = recording.calls.map((call, i) => ({
    ...call,
    waiver: replays[i]?.misses.length ? (call.waiver ?? reason) : undefined,
  }));
  return { ...recording, calls };
}
