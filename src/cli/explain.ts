import fs from 'node:fs';
import type { Command } from 'commander';
import { InputError } from '../support/errors.js';
import { addComparisonFlags, addOutputFlags, type ComparisonFlags, type OutputFlags } from './flags.js';
import { checkOptions } from './options.js';
import { print, textOptions } from './terminal.js';

const STDIN = 0;
/** A program that starts this one often leaves its input open, as a socket, and never writes to it. */
const SOCKET_WAIT_MS = 500;

/** It stops once it has more than `limit`. With `waitMs`, it gives up when nothing has come by then. */
async function readInput(limit: number, waitMs?: number): Promise<string> {
  const input = process.stdin.setEncoding('utf8');
  const timer = waitMs && setTimeout(() => input.push(null), waitMs);
  let text = '';
  for await (const chunk of input) {
    clearTimeout(timer);
    text += chunk;
    if (text.length > limit) break;
  }
  clearTimeout(timer);
  return text;
}

async function pipedText(limit: number): Promise<string[]> {
  const input = fs.fstatSync(STDIN);
  if (input.isCharacterDevice()) return [];
  const text = await readInput(limit, input.isSocket() ? SOCKET_WAIT_MS : undefined);
  return text.trim() ? [text] : [];
}

async function run(words: readonly string[], flags: ComparisonFlags & OutputFlags): Promise<void> {
  const [{ explain }, { MAX_TEXT_LENGTH, textsIn }, { renderExplanation }] = await Promise.all([
    import('../commands/explain/explain.js'),
    import('../commands/explain/symptom/symptom.js'),
    import('../report/explanation.js'),
  ]);
  const options = await checkOptions(flags);
  let texts: string[];
  if (words.join() === '-') texts = [await readInput(MAX_TEXT_LENGTH)];
  else if (words.length === 0 && !options.calls) texts = await pipedText(MAX_TEXT_LENGTH);
  else texts = textsIn(words);
  // Unknown flags are let through only as part of a bare command.
  const flag = texts.find((text) => words.includes(text) && /^--?[a-z]\S*$/.test(text));
  if (flag) throw new InputError(`unknown option '${flag}'`);
  print(renderExplanation(await explain({ ...options, texts }), flags.format, textOptions(flags)));
}

export function addExplain(program: Command): void {
  const command = program
    .command('explain')
    .summary('why a call, a hook or a setting ends as it does')
    .description(
      'Shows the timeline of a call, a hook or a setting, how both releases treat it, and causes that are not the upgrade.',
    )
    .argument(
      '[text...]',
      "a command, a call such as 'Write(.env)', a pasted refusal, prompt or hook error, a hook event, a settings key, or - for standard input (default: what history shows to be refused, or newly prompting)",
    )
    .allowUnknownOption();
  addOutputFlags(addComparisonFlags(command)).action(run);
}
