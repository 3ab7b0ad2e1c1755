import { spawnSync } from 'node:child_process';

export type Command = readonly string[];

export interface Cost {
  readonly ms: number;
  /** Only of a Node process that was started with `WITH_MEMORY`. */
  readonly megabytes?: number;
  /** As the text report gives them. */
  readonly hookRuns?: string;
}

const REPORT_MEMORY = `import fs from 'node:fs'; process.on('exit', () => fs.writeSync(3, String(process.resourceUsage().maxRSS)));`;
export const WITH_MEMORY = ['--import', `data:text/javascript,${encodeURIComponent(REPORT_MEMORY)}`];

function costOf([program = '', ...args]: Command, env: NodeJS.ProcessEnv): Cost {
  const started = performance.now();
  const { status, output } = spawnSync(program, args, {
    env,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    maxBuffer: 1 << 28,
  });
  const ms = performance.now() - started;
  const complaint = String(output?.[2] ?? '');
  // 1 and 3 are verdicts, unless they come with an error.
  if (status === null || status === 2 || /error/i.test(complaint))
    throw new Error(complaint.trim() || `${program} failed`);
  return {
    ms,
    megabytes: Number(output[3]) / 1024 || undefined,
    hookRuns: /Hooks\s+ran\s+([\d,]+)/.exec(String(output[1]))?.[1],
  };
}

const median = (costs: Cost[]): Cost => costs.sort((a, b) => a.ms - b.ms)[costs.length >> 1] as Cost;

/** The median cost of each of two commands. They take turns, so that a change in load falls on both. */
export function sideBySide(work: Command, against: Command, runs: number, env: NodeJS.ProcessEnv): [Cost, Cost] {
  const pairs = Array.from({ length: runs }, () => [costOf(work, env), costOf(against, env)] as const);
  return [median(pairs.map(([cost]) => cost)), median(pairs.map(([, cost]) => cost))];
}
