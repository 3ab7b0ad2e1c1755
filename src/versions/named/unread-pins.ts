// A change to how Claude Code is installed that gives no pin must not pass for "no pin moved".
import { type Pin, significantText } from './pins.js';

export type Texts = ReadonlyMap<string, string>;

export interface Request {
  readonly file: string;
  /** What is asked for, as written. */
  readonly text: string;
}

const REQUEST =
  /@anthropic-ai\/claude-(?:code|agent-sdk)(?:"\s*:\s*"[^"\n]*"|@(?:\$\{\{[^}\n]*\}\}|[^\s"'])+)|claude\.ai\/install[^\n;&]*/g;
const VARIABLE = /\$\{?(?:\{ *\w+\.)?(\w+)/g;
const LOCK_FILE = /(?:[-.]lock\b[^/]*|shrinkwrap\.json)$/;

/** Where a lock file has a pin, it decides what the ranges in the package.json files below it mean. */
const isLocked = (file: string, pins: readonly Pin[]): boolean =>
  LOCK_FILE.test(file) ||
  (file.endsWith('package.json') &&
    pins.some((pin) => LOCK_FILE.test(pin.file) && file.startsWith(pin.file.replace(/[^/]*$/, ''))));

/** Each request for Claude Code or the SDK, and each value that a variable in one is given. */
function requestsIn(texts: Texts, pins: readonly Pin[]): Request[] {
  const files = [...texts].flatMap(([file, text]) =>
    isLocked(file, pins) ? [] : { file, text: significantText(text) },
  );
  const matchesOf = (pattern: RegExp): Request[] =>
    files.flatMap(({ file, text }) => [...text.matchAll(pattern)].map(([match]) => ({ file, text: match.trim() })));
  const requests = matchesOf(REQUEST);
  const names = new Set(requests.flatMap(({ text }) => [...text.matchAll(VARIABLE)].map(([, name]) => name)));
  return [...requests, ...[...names].flatMap((name) => matchesOf(new RegExp(`\\b${name}["']?[=:] *\\S+`, 'g')))];
}

/** A request that changed its text, or that took the place of another. */
export function changedRequest(before: Texts, after: Texts, pins: readonly Pin[]): Request | undefined {
  const [olds, news] = [requestsIn(before, pins), requestsIn(after, pins)];
  const isIn = (requests: readonly Request[], { text }: Request): boolean =>
    requests.some((other) => other.text === text);
  const added = news.filter((request) => !isIn(olds, request));
  const isValue = ({ text }: Request): boolean => /^\w+["']?[=:]/.test(text);
  const stayed = news.some((request) => isIn(olds, request));
  // A new value may override a default that stays.
  return olds.some((request) => !isIn(news, request)) ? added[0] : added.find((request) => stayed && isValue(request));
}
