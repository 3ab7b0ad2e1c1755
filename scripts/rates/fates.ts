// How a call fares on every release, under each kind of setup that people have.
import type { Situation } from '../../src/calls/generate/rates.js';
import { commandOf } from '../../src/calls/generate/typical.js';
import { movesOf } from '../../src/compare/moves.js';
import { parseScript } from '../../src/engine/bash/parse/script.js';
import type { Command } from '../../src/engine/bash/parse/syntax.js';
import type { Call } from '../../src/model/call.js';
import type { Setup } from '../../src/setup/types.js';
import { cached } from '../../src/support/memo.js';
import type { ChangeId } from '../../src/versions/behaviour.js';
import { type Probe, runs, setupWith, stepsOf, timelineIn } from './probes.js';

/** A call with the programs in it, named as a rule would name them. */
export interface Anatomy {
  readonly call: Call;
  /** For another tool than Bash, its name. */
  readonly programs: readonly string[];
  /** Those that no release runs without a rule. */
  readonly needs: readonly string[];
}

export interface Fate {
  /** Alike for calls that fare alike on every release, under every probe. */
  readonly key: string;
  readonly isBash: boolean;
  /** Each outcome, with its probe, its first release and its causes. */
  readonly steps: readonly string[];
  /** The changes that move it under any probe. */
  readonly changes: readonly ChangeId[];
  /** Whether some release stops it after it ran. */
  readonly isStopped: boolean;
  /** Whether it fares the same under every probe, so that no rule for its programs matters. */
  readonly isUniform: boolean;
}

/** Rules for these name a subcommand. */
const HAS_SUBCOMMANDS = /^(git|gh|npm|npx|pnpm|yarn|bun|bunx|uv|pip3?|cargo|go|docker)$/;
const SUBCOMMAND = /^[a-z][a-z-]*$/;
const WRAPPER = /^(timeout \d+s?|time|nohup|xargs) (?=\w)/;
const NAMEABLE = /^[\w./@~-]+( [a-z-]+)?$/;

const wordsOf = ({ words }: Command): string => words.map(({ raw }) => raw).join(' ');

function programOf(command: string): string {
  const [program = '', second = ''] = command.split(' ', 2);
  return HAS_SUBCOMMANDS.test(program) && SUBCOMMAND.test(second) ? `${program} ${second}` : program;
}

/** Whether any release runs a command unasked with these rules. Where a file lies does not count: no Bash rule helps there. */
function everRuns(command: string, allow: readonly string[] = []): boolean {
  const probe: Probe = { setup: setupWith({ permissions: { allow, additionalDirectories: ['/'] } }), mode: 'default' };
  return timelineIn(probe, { tool: 'Bash', input: { command } }).some(({ value }) => runs(value));
}

const needsRule = cached((command) => !command.startsWith('cd ') && !everRuns(command));
const oftenRuns = cached((program) => everRuns(commandOf(program)));

/** `echo "$NAME"` needs a rule alone, but may need none after `NAME=app`. */
function neededBy(source: string, commands: readonly string[]): string[] {
  const alone = distinct(commands.filter(needsRule).map(programOf));
  const always = alone.filter((program) => !oftenRuns(program));
  return always.length < alone.length && everRuns(source, rulesFor(always, ':*')) ? always : alone;
}

const rulesFor = (programs: readonly string[], wildcard: ' *' | ':*'): string[] =>
  programs.filter((program) => NAMEABLE.test(program)).map((program) => `Bash(${program}${wildcard})`);

const READ_DENY = ['Read(./.env)'];

const under = (allow: readonly string[], deny: readonly string[] = [], rest: object = {}): Setup =>
  setupWith({ permissions: { allow, deny }, ...rest });

/** `needed` allows what a call cannot run without. `all` allows each of its programs, and `whole` its tool. */
const PROBES: Record<Situation, (rules: Record<'needed' | 'all' | 'whole', readonly string[]>) => Probe[]> = {
  terminal: ({ needed, all, whole }) => [
    { setup: under(needed), mode: 'default' },
    { setup: under(needed, READ_DENY), mode: 'default' },
    { setup: under(all), mode: 'default' },
    { setup: under(all, READ_DENY), mode: 'default' },
    { setup: under(whole, READ_DENY), mode: 'default' },
    { setup: under(needed), mode: 'acceptEdits' },
  ],
  headless: ({ needed, all }) => [
    { setup: under(needed), mode: 'default', surface: 'sdk' },
    { setup: under(all, READ_DENY), mode: 'default', surface: 'sdk' },
    { setup: under(needed, READ_DENY), mode: 'acceptEdits', surface: 'sdk' },
  ],
  unprompted: () => [
    { setup: under([], READ_DENY), mode: 'auto' },
    { setup: under([], READ_DENY), mode: 'bypassPermissions' },
  ],
  sandbox: () =>
    [true, undefined].map((autoAllowBashIfSandboxed) => ({
      setup: under([], READ_DENY, { sandbox: { enabled: true, autoAllowBashIfSandboxed } }),
      mode: 'default',
    })),
  guarded: ({ needed }) => [{ setup: under([], needed), mode: 'default' }],
};

const distinct = <T>(items: readonly T[]): T[] => [...new Set(items)].sort();

export function anatomyOf(call: Call): Anatomy {
  if (call.tool !== 'Bash') return { call, programs: [call.tool], needs: [] };
  const commands = parseScript(String(call.input.command)).commands.map(wordsOf).filter(Boolean);
  const unwrapped = commands.map((command) => command.replace(WRAPPER, ''));
  return {
    call,
    programs: distinct([...commands, ...unwrapped].map(programOf)),
    needs: neededBy(String(call.input.command), unwrapped),
  };
}

export function fateOf({ call, programs, needs }: Anatomy, situation: Situation): Fate {
  const whole = [call.tool];
  const all = call.tool === 'Bash' ? rulesFor(programs, ' *') : whole;
  const timelines = PROBES[situation]({ needed: rulesFor(needs, ':*'), all, whole }).map((probe) =>
    timelineIn(probe, call),
  );
  const steps = timelines.flatMap((timeline, probe) => stepsOf(timeline).map((step) => `${probe} ${step}`));
  const isBash = call.tool === 'Bash';
  return {
    key: `${isBash} ${steps}`,
    isBash,
    steps,
    changes: distinct(timelines.flatMap((timeline) => timeline.flatMap(({ causes }) => causes))),
    isStopped: timelines.some((timeline) => movesOf(timeline).some(({ older, newer }) => runs(older) && !runs(newer))),
    isUniform: new Set(timelines.map((timeline) => stepsOf(timeline).join())).size === 1,
  };
}
