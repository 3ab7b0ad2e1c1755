// The calls that real use produces, each with the share of all calls that it stands for under one setup.
import { decide, SILENCE } from '../../engine/decide.js';
import type { GeneratedCall, Mode, Surface } from '../../model/call.js';
import { startMode } from '../../setup/start-mode.js';
import type { Setup } from '../../setup/types.js';
import { cached, memoized } from '../../support/memo.js';
import path from '../../support/paths.js';
import { behaviourOf, type ChangeId } from '../../versions/behaviour.js';
import { makeCall } from '../spelling.js';
import { ruleCommand } from './commands.js';
import { MILLION, OWN_PROGRAM, type Situation, TYPICAL_CALLS, type TypicalCall } from './rates.js';
import { filledCall } from './shapes.js';

/** Where the calls are made before the move. */
export interface Session {
  readonly release: string;
  readonly mode?: Mode;
  readonly surface: Surface;
}

/** What a setup does with a program. One that prompts stops each call that holds it, on any release. */
type Standing = 'runs' | 'guarded' | 'prompts';

const AUTO_ALLOW = 'sandbox.autoAllowBashIfSandboxed';

/** No rule names it, so it runs only where everything does. */
const UNKNOWN_COMMAND = './build.sh';
const NEEDS_NO_RULE = 'ls';

/** `git add` gives `git add src`. */
export const commandOf = (program: string): string =>
  program === OWN_PROGRAM ? UNKNOWN_COMMAND : ruleCommand([`${program} `, '']);

function standingOf(command: string, setup: Setup, { release, mode, surface }: Session): Standing {
  const call = { ...makeCall('Bash', command, setup.options), mode, surface };
  const { outcome, step } = decide(setup, call, behaviourOf(release), () => SILENCE);
  if (step === 'deny-rule' || step === 'ask-rule') return 'guarded';
  // The real calls that need a rule for a program are not those that only read.
  return outcome === 'classifier' || (outcome === 'allow' && step !== 'read-only') ? 'runs' : 'prompts';
}

function situationOf(setup: Setup, { release, mode: flag, surface }: Session): Situation {
  const behaviour = behaviourOf(release);
  const policy = setup.policy(behaviour, surface);
  const { mode } = startMode(setup, policy, surface, behaviour, flag);
  if (mode === 'auto' || mode === 'bypassPermissions') return 'unprompted';
  if (policy.setting('sandbox.enabled')?.value === true && policy.setting(AUTO_ALLOW)?.value !== false)
    return 'sandbox';
  return surface === 'interactive' ? 'terminal' : 'headless';
}

const PLAIN_NAME = /^\.?\w[\w-]*$/;

/** Real calls enter folders that are there, and newer releases prompt for one that is not. */
const folderToEnter = memoized(({ files, options, rules }: Setup): string => {
  const isOrdinary = (name: string): boolean =>
    PLAIN_NAME.test(name) &&
    files.kind(path.join(options.project, name)) === 'directory' &&
    !rules.some(({ list, tool, content }) => list !== 'allow' && tool === 'Read' && content?.includes(name));
  if (isOrdinary('src')) return 'src';
  const names = files.list(options.project).filter(isOrdinary);
  return names.find((name) => !name.startsWith('.')) ?? names[0] ?? 'src';
});

/** The call, weighed by the real ones whose programs give an example. The commonest of those fills its `{command}`. */
function weighed(
  { call, perMillion }: TypicalCall,
  exampleOf: (programs: readonly string[]) => string | undefined,
  setup: Setup,
): GeneratedCall[] {
  const counted = Object.entries(perMillion).flatMap(([needs, count = 0]) => {
    const example = exampleOf(needs ? needs.split(',') : []);
    return example ? { example, count } : [];
  });
  const shape = call.replace('cd {project}/src', (cd) => cd.replace(/src$/, folderToEnter(setup)));
  const filled = counted[0] && filledCall(shape, commandOf(counted[0].example), setup.options);
  return filled ? [{ ...filled, rate: counted.reduce((sum, { count }) => sum + count, 0) / MILLION }] : [];
}

/** The typical calls that one of the changes may move: those whose programs all run, then those that a rule stops. */
export function typicalCalls(setup: Setup, changes: readonly ChangeId[], session: Session): GeneratedCall[] {
  const inRange = new Set<string>(changes);
  const standing = cached((program) => standingOf(commandOf(program), setup, session));
  const ifAllRun = (programs: readonly string[]): string | undefined =>
    programs.every((program) => standing(program) === 'runs') ? (programs[0] ?? NEEDS_NO_RULE) : undefined;
  const ifGuarded = (programs: readonly string[]): string | undefined =>
    programs.find((program) => standing(program) === 'guarded');
  const mayMove = (situation: Situation): TypicalCall[] =>
    TYPICAL_CALLS[situation].filter((typical) => typical.changes.some((change) => inRange.has(change)));
  const hasGuards = setup.rules.some(({ tool, list }) => tool === 'Bash' && list !== 'allow');
  return [
    ...mayMove(situationOf(setup, session)).flatMap((typical) => weighed(typical, ifAllRun, setup)),
    ...(hasGuards ? mayMove('guarded') : []).flatMap((typical) => weighed(typical, ifGuarded, setup)),
  ];
}
