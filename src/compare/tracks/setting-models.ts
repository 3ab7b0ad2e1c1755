// What a release makes of the settings that choose a model and shape its requests.
import { type Fact, factOn, factsOfSubject } from '../../engine/hook-protocol/census.js';
import { modelIn, modelNameIn, variableIn } from '../../setup/model.js';
import type { Policy, Setting } from '../../setup/types.js';
import type { Behaviour } from '../../versions/behaviour.js';
import type { Comparison } from '../comparison.js';
import { stateTimeline, type Track, worksOnlyWhen } from './track.js';

const WORTH_KNOWING = { kind: 'newly-active', level: 'worth-knowing' } as const;
const BREAKS = { kind: 'stops-working', level: 'breaks' } as const;
/** The level that the census sets. Any other that it saw is the model's own. */
export const PROBED_EFFORT = 'low';

const factOf = (occasion: string, name: string): Fact | undefined => factsOfSubject(`setting:${occasion}`, 'sdk')[name];

function aliasTrack(comparison: Comparison, model: Setting, name: string): Track | undefined {
  const fact = factOf('model', name);
  if (fact === undefined) return undefined;
  return {
    subject: `the model ${name}`,
    timeline: stateTimeline(comparison, (_, behaviour) => ({ label: String(factOn(fact, behaviour)), by: model })),
    // A release sends an alias that it does not know as it is, and no such model exists.
    weigh: (_, after) => (after.label === name && !name.startsWith('claude-') ? BREAKS : WORTH_KNOWING),
  };
}

function effortTrack(comparison: Comparison, effort: Setting, name: string): Track {
  function isHeeded(scope: string, behaviour: Behaviour): boolean {
    const level = factOn(factOf(`effort-${scope}`, name), behaviour) ?? PROBED_EFFORT;
    return level === PROBED_EFFORT || level === effort.value || level === 'none';
  }
  // Where no scope is heeded, the model's own level holds only until `/effort` is first used, which no file shows.
  function labelOn(behaviour: Behaviour): string {
    if (!isHeeded('project', behaviour)) return 'in force after /effort';
    return effort.origin.scope === 'user' && !isHeeded('user', behaviour) ? 'ignored' : 'in force';
  }
  return {
    subject: `this setting, on the ${name} model`,
    timeline: stateTimeline(comparison, (_, behaviour) => ({ label: labelOn(behaviour), by: effort })),
    weigh(_, after) {
      if (after.label === 'ignored') return BREAKS;
      return after.label === 'in force' ? undefined : WORTH_KNOWING;
    },
  };
}

function subagentTrack(comparison: Comparison, variable: Setting): Track {
  const fact = factOf('subagent', 'overrides-agents');
  return {
    subject: 'this variable',
    timeline: stateTimeline(comparison, (_, behaviour) => ({
      label: factOn(fact, behaviour) ? 'for every subagent' : 'only a default',
      by: variable,
    })),
    weigh: worksOnlyWhen('for every subagent'),
  };
}

/** People turn betas off for a gateway that refuses those it does not know. */
function betaTracks(comparison: Comparison, variable: Setting, name: string): Track[] {
  const fact = factOf('betas', name);
  if (typeof fact !== 'object' || fact === null) return [];
  const [first, ...steps] = fact;
  const betas = new Set([first, ...steps.map(([, , value]) => value)].join().split(','));
  return [...betas].map((beta) => ({
    subject: `the beta ${beta}`,
    timeline: stateTimeline(comparison, (_, behaviour) => ({
      label: String(factOn(fact, behaviour)).includes(beta) ? 'sent' : 'not sent',
      by: variable,
    })),
    weigh: (_, after) => (after.label === 'sent' ? WORTH_KNOWING : undefined),
  }));
}

/** `effortLevel`, unless something outranks it. */
export const effortIn = (policy: Policy): Setting | undefined =>
  policy.setting('modelSettings') || variableIn(policy, 'CLAUDE_CODE_EFFORT_LEVEL')
    ? undefined
    : policy.setting('effortLevel');

export function modelTracks(comparison: Comparison, policy: Policy): Track[] {
  const variable = (name: string): Setting | undefined => variableIn(policy, name);
  const [model, name, effort] = [modelIn(policy), modelNameIn(policy), effortIn(policy)];
  const subagents = variable('CLAUDE_CODE_SUBAGENT_MODEL');
  const noBetas = variable('CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS');
  const isForced = variable('CLAUDE_CODE_SUBAGENT_MODEL_FORCE') || subagents?.value === 'inherit';
  return [
    name && model && aliasTrack(comparison, model, name),
    name && effort && effortTrack(comparison, effort, name),
    subagents && !isForced && subagentTrack(comparison, subagents),
    ...(name && noBetas ? betaTracks(comparison, noBetas, name) : []),
  ].filter((track) => typeof track === 'object');
}
