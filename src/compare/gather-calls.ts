import { callKey, generateCalls } from '../calls/generate/index.js';
import { CONTENT_FIELDS } from '../calls/history/content-fields.js';
import { startReading } from '../calls/history/index.js';
import type { CountedCall, History } from '../calls/history/types.js';
import { parseCall } from '../calls/spelling.js';
import { matchesTool } from '../engine/hook-protocol/matcher.js';
import type { Call, Likelihood, Mode, SourcedCall, Surface } from '../model/call.js';
import { isToolHook } from '../setup/hooks.js';
import { uniqueBy } from '../support/groups.js';
import { cached, memoized } from '../support/memo.js';
import { behaviourOf } from '../versions/behaviour.js';
import { type CheckOptions, type Comparison, modeOnFrom } from './comparison.js';
import { changesIn } from './range.js';
import type { CheckedCall } from './shifts.js';

export interface GatheredCalls {
  /** Given calls, or else those generated for the mode and surface that were asked about. */
  readonly primary: readonly CheckedCall[];
  /** Generated calls that need another mode or surface. */
  readonly elsewhere: readonly CheckedCall[];
  /** Ask once. While a long one is still being read, `onFound` gets those of its calls that no hook will be run for. */
  history(onFound: (calls: readonly CheckedCall[]) => void): Promise<Replay>;
}

export interface Replay extends Pick<History, 'total' | 'skippedLines' | 'searched' | 'tooOld'> {
  /** Most frequent first. */
  readonly calls: readonly CheckedCall[];
}

const NO_HISTORY = {
  history: async (): Promise<Replay> => ({ calls: [], total: 0, skippedLines: 0, searched: [], tooOld: 0 }),
};

/** Every call gets every field, in one order: V8 discards the engine's optimised code at each new shape of object. */
function place(call: SourcedCall, mode: Mode | undefined, surface: Surface): CheckedCall {
  const { tool, input, event, cwd, during, requiresUserInteraction, readOnly, active, origin } = call;
  const { count, lastSeen } = call.origin === 'history' ? call : {};
  const { plain, rate, estimated, madeFor } = call.origin === 'generated' ? call : {};
  return {
    tool,
    input,
    event,
    mode: call.mode ?? mode,
    surface: call.surface ?? surface,
    cwd,
    during,
    requiresUserInteraction,
    readOnly,
    active,
    origin,
    count,
    lastSeen,
    plain,
    rate,
    estimated,
    madeFor,
  } satisfies Record<keyof CheckedCall | keyof Likelihood | 'count' | 'lastSeen', unknown> as CheckedCall;
}

export function generatedCalls(
  comparison: Comparison,
  { elsewhere = comparison.strict }: Pick<CheckOptions, 'elsewhere'> = {},
): Pick<GatheredCalls, 'primary' | 'elsewhere'> {
  const { setup, toSetup, range, surface, strict } = comparison;
  const mode = modeOnFrom(comparison);
  const options = { strict, elsewhere, downgrade: range.downgrade, session: { release: range.from, mode, surface } };
  const calls = [setup, toSetup].flatMap((side) => (side ? generateCalls(side, changesIn(range), options) : []));
  // Both releases are asked in the old start mode, so that a new one hides nothing.
  const placed = uniqueBy(
    calls.map((call) => place({ origin: 'generated', ...call }, mode, surface)),
    callKey,
  );
  const isHere = (call: CheckedCall): boolean => call.mode === mode && call.surface === surface && !call.during;
  return { primary: placed.filter(isHere), elsewhere: placed.filter((call) => !isHere(call)) };
}

function mayRunHookFor({ setup, toSetup, range, hooks }: Comparison, tool: string): boolean {
  if (hooks.treatment.mode === 'assume') return false;
  return [...setup.hooks, ...(toSetup?.hooks ?? [])].some(
    (hook) =>
      isToolHook(hook) && [range.from, range.to].some((release) => matchesTool(hook, tool, behaviourOf(release))),
  );
}

async function fromHistory(
  comparison: Comparison,
  { history: paths, since }: CheckOptions,
): Promise<Pick<GatheredCalls, 'history'>> {
  if (paths === false) return NO_HISTORY;
  const { setup, surface } = comparison;
  const isUnhooked = cached((tool) => !mayRunHookFor(comparison, tool));
  const unhooked = [...CONTENT_FIELDS.keys()].filter(isUnhooked);
  const finish = await startReading({ setup: setup.options, paths, since, unhooked, refusals: false });
  const mode = modeOnFrom(comparison);
  const placed = memoized((call: CountedCall) => place(call, mode, surface));
  const counted = (call: CountedCall): CheckedCall =>
    Object.assign(placed(call), { count: call.count, lastSeen: call.lastSeen });
  return {
    async history(onFound) {
      const { calls, total, skippedLines, searched, tooOld } = await finish((found) =>
        onFound(found.filter(({ tool }) => isUnhooked(tool)).map(placed)),
      );
      return { calls: calls.map(counted), total, skippedLines, searched, tooOld };
    },
  };
}

export function givenCall({ setup, surface }: Comparison, given: Call | string): CheckedCall {
  const call = typeof given === 'string' ? parseCall(given, setup.options) : given;
  return place({ ...call, origin: 'given' }, undefined, surface);
}

export async function gatherCalls(comparison: Comparison, options: CheckOptions): Promise<GatheredCalls> {
  if (options.calls)
    return { primary: options.calls.map((call) => givenCall(comparison, call)), elsewhere: [], ...NO_HISTORY };
  const { history } = await fromHistory(comparison, options);
  return { ...generatedCalls(comparison, options), history };
}
