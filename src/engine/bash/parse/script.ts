import { parse } from 'unbash';
import type { Setup } from '../../../setup/types.js';
import { memoized } from '../../../support/memo.js';
import type { Script, Span } from './syntax.js';
import { Walk } from './walk.js';

const CONTINUED_BEFORE_PIPE = /\\\n\s*\|(?!&)/;
const CONTINUED_AFTER_PIPE = /\|\s*\\\n/;
const OPEN_QUOTE_ERROR = /unterminated (double|single) quote/i;
const FINAL_OPERATOR = /(&&|\|\|)$/;

/** A longer command is not parsed, and its outcome is unknown. */
export const MAX_COMMAND_LENGTH = 200_000;

const NONE_CONTINUED: Script['continued'] = new Map();

function continuedStages(source: string, pipes: readonly Span[]): Script['continued'] {
  const continued = new Map<number, 'opens' | 'closes'>();
  pipes.forEach((pipe, stage) => {
    const gap = source.slice(...pipe);
    if (CONTINUED_BEFORE_PIPE.test(gap)) continued.set(stage, 'closes');
    if (CONTINUED_AFTER_PIPE.test(gap)) continued.set(stage + 1, 'opens');
  });
  return continued;
}

export function parseScript(source: string): Script {
  const tree = parse(source);
  const walk = new Walk(source);
  walk.descend(tree);
  const { commands, features, opaqueSyntax, pipes, heredocs, messages, outerRedirects, blocks } = walk;
  for (const { message } of tree.errors ?? []) {
    if (OPEN_QUOTE_ERROR.test(message)) features.add('open-quote');
    else if (FINAL_OPERATOR.test(source.trimEnd())) features.add('dangling-operator');
    else opaqueSyntax.add('a syntax error');
  }
  const starts = [0, ...pipes.map(([, start]) => start)];
  const stages = starts.map((start, i) => source.slice(start, pipes[i]?.[0]).trim());
  const continued = source.includes('\\\n') ? continuedStages(source, pipes) : NONE_CONTINUED;
  return { source, commands, stages, continued, heredocs, messages, outerRedirects, blocks, features, opaqueSyntax };
}

/** The source with each span left out, or replaced by what `standIn` gives for its start. */
export function withoutSpans(source: string, spans: readonly Span[], standIn = (_: number): string => ''): string {
  let text = '';
  let position = 0;
  for (const [start, end] of spans.toSorted(([a], [b]) => a - b)) {
    text += source.slice(position, start) + standIn(start);
    position = end;
  }
  return text + source.slice(position);
}

/** `parseScript`, which keeps a setup's latest script: a call is judged on several releases in a row. */
export const parserOf = memoized((_: Setup) => {
  let latest: Script | undefined;
  return (source: string): Script => {
    if (latest?.source !== source) latest = parseScript(source);
    return latest;
  };
});
