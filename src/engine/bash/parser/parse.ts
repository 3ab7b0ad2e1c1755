import { parse } from 'unbash';
import type { Script } from '../syntax.js';
import { Walk } from './walk.js';

/** A longer command is not parsed, and its outcome is unknown. */
export const MAX_COMMAND_LENGTH = 200_000;

/** A call is judged on several releases in a row, so a few recent commands are enough. */
const CACHE_SIZE = 16;
const cache = new Map<string, Script>();

function read(source: string): Script {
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
  return { source, commands, stages, heredocs, messages, features, obstacles };
}

export function parseScript(source: string): Script {
  let script = cache.get(source);
  if (!script) {
    if (cache.size >= CACHE_SIZE) cache.clear();
    script = read(source);
    cache.set(source, script);
  }
  return script;
}
