// Finds the call behind a pasted text in the transcripts, which know it whole, with its mode and folder.
import type { History, Refusal } from '../../../calls/history/index.js';
import { type CountedCall, latestFirst } from '../../../calls/history/types.js';
import { type Folders, mainField, parseCall, shortPath } from '../../../calls/spelling.js';
import type { Call } from '../../../model/call.js';
import { attempt } from '../../../support/files.js';
import type { Clues } from './messages.js';
import type { Prompt } from './prompt-box.js';

/** What a terminal, or the way to the clipboard, adds to a text or takes from it. */
const LAYOUT = /[\s│⎿]+|<\/?tool_use_error>/g;
/** A shorter text is part of too many others. */
const MIN_QUOTE_LENGTH = 12;
/** A terminal shows only the start of a long message. */
const COMPARED_LENGTH = 300;

const squashed = (text: string): string => text.replace(LAYOUT, '');

function argumentOf({ tool, input }: Call, folders: Folders): string {
  const value = input[mainField(tool) ?? ''];
  return typeof value === 'string' ? squashed(shortPath(value, folders)) : '';
}

/** The latest refusal in the words of the text; else the latest of the call that it names. */
export function refusalBehind(
  text: string,
  clues: Clues | undefined,
  { refusals }: History,
  folders: Folders,
): Refusal | undefined {
  const pasted = squashed(text);
  const isQuoted = (refusal: Refusal): boolean => {
    const told = squashed(refusal.text);
    const isLongEnough = Math.min(told.length, pasted.length) >= MIN_QUOTE_LENGTH;
    return isLongEnough && (pasted.includes(told.slice(0, COMPARED_LENGTH)) || told.includes(pasted));
  };
  const named = attempt(() => parseCall(clues?.call ?? '', folders));
  const isNamed = ({ call }: Refusal): boolean =>
    call.tool === named?.tool && argumentOf(call, folders) === argumentOf(named, folders);
  const quoted = refusals.filter(isQuoted);
  // Many refusals have the same words, and then a call beside them tells which is meant.
  const isNamedApart =
    named !== undefined && !quoted.some((refusal) => squashed(refusal.text).length > pasted.length / 2);
  return quoted.find(isNamed) ?? (isNamedApart ? refusals.find(isNamed) : quoted[0]);
}

/** The latest refusal of just this command. What looks like a command may also be all of a hook's reason. */
export const refusalOfCommand = (command: string, { refusals }: History): Refusal | undefined =>
  refusals.find(({ call, text }) => call.input.command === command || squashed(text) === squashed(command));

/** The call that a prompt asks about: of those that it shows whole, the longest, and then the latest. */
export function callBehind(prompt: Prompt, { calls }: History, folders: Folders): CountedCall | undefined {
  const shown = squashed(prompt.body);
  const read = attempt(() => argumentOf(parseCall(prompt.call ?? '', folders), folders)) ?? '';
  const isShown = (call: Call): boolean => {
    if (call.tool.startsWith('mcp__')) return showsMcpTool(prompt.body, call.tool);
    const argument = argumentOf(call, folders);
    return argument.length >= Math.max(read.length, 1) && shown.includes(argument);
  };
  return calls
    .filter((call) => call.tool.startsWith(prompt.tool) && isShown(call))
    .sort(
      (a, b) => argumentOf(b, folders).length - argumentOf(a, folders).length || latestFirst(a.lastSeen, b.lastSeen),
    )[0];
}

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, '');

/** A prompt opens with the server and the tool, in a spelling of its own: `db — Run Query` for `mcp__db__run_query`. */
const showsMcpTool = (body: string, tool: string): boolean =>
  lettersOf(body).startsWith(lettersOf(tool.slice('mcp__'.length)));
