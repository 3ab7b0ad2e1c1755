import { parse } from 'unbash';
import type { Script, Span } from '../syntax.js';
import { Walk } from './walk.js';

/** A longer command is not parsed, and its outcome is unknown. */
export const MAX_COMMAND_LENGTH = 200_000;

const MAX_SEEN = 20_000;
const MAX_KEPT_LENGTH = 200;

/** A call is judged on several releases in a row. */
let latest: Script | undefined;

/** A script is kept once it comes back, as generated ones do in each project. Keeping a history's would only cost. */
const seen = new Map<string, Script | undefined>();

const NONE_CONTINUED: Script['continued'] = new Map();

function continuedStages(source: string, pipes: readonly Span[]): Script['continued'] {
  const continued = new Map<number, 'opens' | 'closes'>();
  pipes.forEach((pipe, stage) => {
    const gap = source.slice(...pipe);
    if (/\\\n\s*\|(?!&)/.test(gap)) continued.set(stage, 'closes');
    if (/\|\s*\\\n/.test(gap)) continued.set(stage + 1, 'opens');
  });
  return continued;
}

function read(source: string, recurs: boolean): Script {
  const tree = parse(source);
  const walk = new Walk(source);
  walk.descend(tree);
  const { commands, features, obstacles, pipes, heredocs, messages } = walk;
  for (const { message } of tree.errors ?? []) {
    if (/unterminated (double|single) quote/i.test(message)) features.add('open-quote');
    else if (/(&&|\|\|)$/.test(source.trimEnd())) features.add('dangling-operator');
    else obstacles.add('a syntax error');
  }
  const starts = [0, ...pipes.map(([, start]) => start)];
  const stages = starts.map((start, i) => source.slice(start, pipes[i]?.[0]).trim());
  const continued = source.includes('\\\n') ? continuedStages(source, pipes) : NONE_CONTINUED;
  return { source, commands, stages, continued, heredocs, messages, features, obstacles, recurs };
}

export function parseScript(source: string): Script {
  if (latest?.source === source) return latest;
  const kept = seen.get(source);
  latest = kept ?? read(source, seen.has(source));
  if (seen.size === MAX_SEEN) seen.clear();
  if (!kept && source.length <= MAX_KEPT_LENGTH) seen.set(source, latest.recurs ? latest : undefined);
  return latest;
}
