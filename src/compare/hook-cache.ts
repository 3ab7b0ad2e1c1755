import type { HookLaunch } from '../engine/types.js';
import type { HookOutcome, HookRunner } from '../hook-runner/types.js';
import type { ToolInput } from '../model/call.js';
import type { HookMode } from '../model/hook-mode.js';
import type { Hook } from '../setup/types.js';
import { publicText } from '../support/secrets/mask.js';

export const DEFAULT_HOOK_BUDGET_SECONDS = 60;

export interface HookCacheOptions {
  readonly mode: HookMode;
  /** Called once, when the first hook has to run. */
  readonly createRunner: () => Promise<HookRunner>;
  /** For all runs together. */
  readonly budgetSeconds?: number;
  readonly onProgress?: (done: number, total: number) => void;
}

const NOT_RUN: HookOutcome = { kind: 'unknown', reason: 'hooks were not run' };
const NO_SANDBOX: HookOutcome = { kind: 'unknown', reason: 'there is no sandbox to run it in' };
export const NOT_NEEDED = 'it was not run, as no answer to this call could change the verdict';
const SPARED: HookOutcome = { kind: 'unknown', reason: NOT_NEEDED };
export const OVER_BUDGET = 'the time budget for hooks ran out';

/** Why a hook gave no answer can quote its output, and that can repeat the call. */
function withPublicReason(outcome: HookOutcome, { input }: HookLaunch): HookOutcome {
  const shown = (text: string): string => publicText(text, { input: (input.tool_input ?? input) as ToolInput });
  if (outcome.kind === 'unknown') return { ...outcome, reason: shown(outcome.reason) };
  return outcome.noAnswer ? { ...outcome, noAnswer: shown(outcome.noAnswer) } : outcome;
}

/** Runs each distinct launch once, so that one run serves every release and call that starts the hook alike. */
export class HookCache {
  readonly budgetSeconds: number;
  /** How many hooks were run. */
  runs = 0;
  private readonly outcomes = new Map<string, HookOutcome>();
  private readonly byHook = new Map<Hook, HookOutcome[]>();
  private readonly waiting = new Map<string, HookLaunch>();
  private runner: HookRunner | undefined;
  private spentMs = 0;
  private overBudget = false;

  constructor(private readonly options: HookCacheOptions) {
    this.budgetSeconds = options.budgetSeconds ?? DEFAULT_HOOK_BUDGET_SECONDS;
  }

  /** How hooks are really treated, and why if that is not what was asked for. */
  get treatment(): Pick<HookRunner, 'mode' | 'fallback'> {
    return this.runner ?? this.options;
  }

  /** Undefined when the launch has yet to run: it then waits for `runWaiting`. */
  lookup(launch: HookLaunch, isNeeded = true): HookOutcome | undefined {
    if (!launch.argv) return { kind: 'unknown', reason: `a hook of type ${launch.hook.type} cannot be run here` };
    if (this.treatment.mode === 'assume') return this.treatment.fallback ? NO_SANDBOX : NOT_RUN;
    if (!isNeeded) return SPARED;
    const key = JSON.stringify([launch.argv, launch.cwd, launch.env, launch.input, launch.timeoutSeconds]);
    const outcome = this.outcomes.get(key);
    if (outcome) return outcome;
    if (this.overBudget) return { kind: 'unknown', reason: OVER_BUDGET };
    this.waiting.set(key, launch);
    return undefined;
  }

  /** What a hook has answered so far, to any call. */
  outcomesOf(hook: Hook): readonly HookOutcome[] {
    return this.byHook.get(hook) ?? [];
  }

  async runWaiting(): Promise<void> {
    this.runner ??= await this.options.createRunner();
    const { runner } = this;
    const launches = runner.mode === 'assume' ? [] : [...this.waiting];
    this.waiting.clear();
    const total = this.runs + launches.length;
    const started = performance.now();
    const stop = (): void => {
      this.overBudget = true;
      void runner.close();
    };
    const timer = setTimeout(stop, Math.min(this.budgetSeconds * 1000 - this.spentMs, 2 ** 31 - 1));
    await Promise.all(
      launches.map(async ([key, launch]) => {
        const outcome = withPublicReason(await runner.run(launch), launch);
        if (this.overBudget) return;
        this.outcomes.set(key, outcome);
        if (!this.byHook.get(launch.hook)?.push(outcome)) this.byHook.set(launch.hook, [outcome]);
        this.runs++;
        this.options.onProgress?.(this.runs, total);
      }),
    );
    clearTimeout(timer);
    this.spentMs += performance.now() - started;
  }

  async close(): Promise<void> {
    await this.runner?.close();
  }
}
