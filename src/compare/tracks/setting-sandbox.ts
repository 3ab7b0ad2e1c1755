// Whether a command runs in the sandbox or outside it. It can be allowed on both releases, and work on one.
import { ruleCommand, ruleTemplate } from '../../calls/generate/commands.js';
import { makeCall, spellCall } from '../../calls/spelling.js';
import { sandboxOf } from '../../engine/bash/checks/sandbox/settings.js';
import type { Call } from '../../model/call.js';
import { publicInput } from '../../support/secrets/mask.js';
import { behaviourOf } from '../../versions/behaviour.js';
import { type Comparison, modeOnFrom } from '../comparison.js';
import type { CheckedCall } from '../shifts.js';
import { stateTimeline, type Track } from './track.js';

const INSIDE = 'in the sandbox';
/** A finding shows a few, and a long history has thousands. */
const MAX_ALIKE = 3;

/** The sample of a pattern that starts with a wildcard and a path. */
const READS_PATH = /^cat (?:\.\/)?(?=[\w.])/;

/** A path among the excluded commands is a script that gets run. */
function commandFor(pattern: string): string {
  const command = ruleCommand(ruleTemplate(pattern));
  return pattern.startsWith('*') ? command.replace(READS_PATH, './').replace(/^cat /, '') : command;
}

function placementTrack(comparison: Comparison, call: Call): Track {
  const { surface, setup: own } = comparison;
  const mode = call.mode ?? modeOnFrom(comparison);
  return {
    get subject() {
      return spellCall({ tool: call.tool, input: publicInput(call) }, own.options);
    },
    timeline: stateTimeline(comparison, (setup, behaviour) => {
      const policy = setup.policy(behaviour, surface);
      const place = sandboxOf(call.input, {
        setup,
        policy,
        behaviour,
        surface,
        mode,
        cwd: call.cwd ?? setup.options.project,
      });
      return { label: place?.isInside ? INSIDE : 'outside it', by: place?.by };
    }),
    weigh(_, { label, by }) {
      if (label !== INSIDE) return { kind: 'guard-lost', level: 'breaks' };
      const wasExcluded = by?.kind === 'setting' && by.key === 'sandbox.excludedCommands';
      return wasExcluded
        ? { kind: 'stops-working', level: 'breaks' }
        : { kind: 'newly-active', level: 'worth-knowing' };
    },
  };
}

export function sandboxTracks(comparison: Comparison, realCalls: readonly CheckedCall[]): Track[] {
  const { setup, range, surface } = comparison;
  const policy = setup.policy(behaviourOf(range.from), surface);
  if (!policy.settingInEachScope('sandbox.enabled').some(({ value }) => value === true)) return [];
  const patterns = policy.setting('sandbox.excludedCommands')?.value;
  const excluded = (Array.isArray(patterns) ? patterns : []).map(String).map(commandFor);
  // A long output is usually piped into `tail`, or sent to a file.
  const spellings = (command: string): string[] => [command, `${command} 2>&1 | tail -20`, `${command} > out.txt`];
  const commands = ['npm run build', ...excluded.flatMap(spellings)];
  const isGiven = realCalls.some(({ origin }) => origin === 'given');
  const calls = [
    ...realCalls.filter(({ tool }) => tool === 'Bash'),
    ...(isGiven ? [] : commands.map((command) => makeCall('Bash', command, setup.options))),
  ];
  const met = new Map<string, number>();
  return calls
    .map((call) => placementTrack(comparison, call))
    .filter(({ timeline }) => {
      const story = timeline.map(({ position, value }) => `${position} ${value.label}`).join();
      met.set(story, (met.get(story) ?? 0) + 1);
      return (met.get(story) ?? 0) <= MAX_ALIKE;
    });
}
