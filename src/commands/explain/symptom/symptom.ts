// Tells what kind of thing a person gave to `explain`.
import { stripVTControlCharacters } from 'node:util';
import { InputError } from '../../../support/errors.js';
import { quote } from '../../../support/shell-quote.js';
import { everListed } from '../../../versions/behaviour.js';
import { type Clues, callShownIn, cluesIn } from './messages.js';
import { type Prompt, promptIn } from './prompt-box.js';

export type Symptom =
  | { readonly kind: 'call'; readonly call: string }
  | { readonly kind: 'event'; readonly event: string; readonly name?: string }
  | { readonly kind: 'setting'; readonly key: string }
  | { readonly kind: 'command'; readonly text: string }
  /** `clues` are absent for words that are not a release's own, such as a hook's reason. */
  | { readonly kind: 'message'; readonly text: string; readonly clues?: Clues; readonly prompt?: Prompt };

export const MAX_TEXT_LENGTH = 64 * 1024;

/** What UTF-16, or a file that is not text, looks like once it is read as UTF-8. */
const NOT_TEXT = /\0|\uFFFD.*\uFFFD.*\uFFFD/s;

/** How a report shows a line break in an example, and the outcomes after one. */
const SHOWN_BREAK = / ?⏎ ?/g;
const SHOWN_OUTCOMES =
  /(?<=[)\]\w])\s+(?:allow|ask|deny|defer|unavailable|classifier|unknown|stop|continue)\b[\w (),-]{0,30} → [\w (),-]{1,50}$/;
const WRAPPED = /\n +/g;

const CALL = /^[\w.-]+\((?!\))|^(?:mcp__[\w-]+|[A-Z][a-z]\w*)(?: \[.*\])?$/;
const EVENT = /^(?:hooks\.)?(\w+)(?::([\w-]+))?$/;
const KEY = /^[a-z]\w*(?:\.[\w-]+)*$/;
const CAMEL_CASE = /^[a-z]+[A-Z]/;
/** A word in capitals, or any name after a dollar sign. */
const VARIABLE = /^(?:\$\{?(\w+)\}?|([A-Z][A-Z\d]*_\w+|[A-Z][A-Z\d]{2,}))$/;
const WORD = /^\w+$/;
/** A command seldom opens with a capitalised word, or with the marks that a terminal sets before a message. */
const PROSE = /^(?:[A-Z][a-z'’]*:? |[A-Z]+: |[^\p{ASCII}<])/u;
const ONLY_WORDS = /^[a-z][a-z'’]*(?:,? [a-z\d][\w'’.-]*)+[?!]*$/i;
const OPENS_SENTENCE =
  /^(?:my|our|the|an?|i|it|its|all|why|what|how|after|since|nothing|everything|hooks?|permissions?|settings) /;
const IN_SENTENCE = /\b(?:my|the|is|are|was|not|anymore|stopped|broke|broken|keeps|\w+n['’]t)(?![\w.-])/;
const PRINTS_WORDS = /^(?:echo|printf|say|grep|rg|git|gh) /;
/** The keys that hold objects, which the list of types leaves out. */
const SECTIONS = ['permissions', 'hooks', 'env', 'sandbox', 'statusLine', 'enabledPlugins'];

/** Also in lower case, where it has no flag, path or operator, and has words that commands lack. */
const isProse = (text: string): boolean =>
  PROSE.test(text) ||
  (ONLY_WORDS.test(text) && !PRINTS_WORDS.test(text) && (OPENS_SENTENCE.test(text) || IN_SENTENCE.test(text)));

/** In any letter case, unless it is one word, such as `setup`, that could be a command. */
const eventCalled = (word: string): string | undefined =>
  everListed('hook-events').find(
    (event) => event === word || (event.toLowerCase() === word.toLowerCase() && /[a-z][A-Z]/.test(event)),
  );

function isSettingsKey(word: string): boolean {
  const [section = ''] = word.split('.');
  const isTyped = everListed('setting-types').some((entry) => entry.split(/[.:]/)[0] === section);
  return KEY.test(word) && (isTyped || SECTIONS.includes(section) || CAMEL_CASE.test(section));
}

/** An example as it was before a report laid it out. */
function asWritten(text: string): string {
  const example = text.replace(SHOWN_OUTCOMES, '');
  const isLaidOut = example !== text || text.includes('⏎');
  return isLaidOut ? example.replace(WRAPPED, ' ').replace(SHOWN_BREAK, '\n') : text;
}

/** `isSetInEnv` knows the setup's own variables, such as `no_proxy`, which look like anything else. */
export function symptomOf(given: string, isSetInEnv: (name: string) => boolean = () => false): Symptom {
  if (given.length > MAX_TEXT_LENGTH)
    throw new InputError(`The text is over the limit of ${MAX_TEXT_LENGTH >> 10} KiB. Paste only the message.`);
  if (NOT_TEXT.test(given)) throw new InputError('The text to explain is not UTF-8 text.');
  const text = stripVTControlCharacters(given).replaceAll('\r\n', '\n').trim();
  if (!text) throw new InputError('The text to explain is empty.');
  const [, word = '', name] = EVENT.exec(text) ?? [];
  const event = eventCalled(word);
  if (event) return { kind: 'event', event, name };
  if (isSettingsKey(text)) return { kind: 'setting', key: text };
  const [, afterDollar, inCapitals] = VARIABLE.exec(text) ?? [];
  const variable = afterDollar ?? inCapitals ?? (WORD.test(text) && isSetInEnv(text) && text);
  if (variable) return { kind: 'setting', key: `env.${variable}` };
  if (CALL.test(text) && !text.includes('⎿')) return { kind: 'call', call: asWritten(text) };

  const prompt = promptIn(text);
  if (prompt) return { kind: 'message', text, prompt, clues: { tool: prompt.tool, call: prompt.call } };
  const said = cluesIn(text);
  const call = said?.call ?? callShownIn(text);
  if (said || call) return { kind: 'message', text, clues: { ...said, call } };
  return isProse(text) ? { kind: 'message', text } : { kind: 'command', text: text.replace(/^\$ /, '') };
}

const PLAIN_WORD = /^(?:[\w@%+=:,./~*$-]+|&&|\|\|?|[;<>]|2?>>?|2>&1)$/;

/** The texts in a command's arguments: several calls, events or keys, or else the words of one command or message. */
export function textsIn(words: readonly string[]): string[] {
  const [first] = words;
  if (first === undefined || words.length === 1 || first.startsWith('-')) return [...words];
  const isNamed = (word: string): boolean => ['call', 'event', 'setting'].includes(symptomOf(word).kind);
  if (first.includes('(') || words.every((word) => word.startsWith('-') || (word.trim() && isNamed(word))))
    return [...words];
  if (PROSE.test(`${first} `) || isProse(words.join(' ')) || first.includes(':')) return [words.join(' ')];
  return [words.map((word) => (PLAIN_WORD.test(word) ? word : quote(word))).join(' ')];
}
