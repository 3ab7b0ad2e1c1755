// Words that look drawn at random, and so could be credentials whatever they are called.
import type { Span } from './spans.js';

/** For each letter from a to z, those that follow it in 99% of the letter pairs of technical English. */
const USUAL_FOLLOWERS = [
  ...['bcdfgiklmnprstuvwy', 'aeilmorstuy', 'acehikloprstuy', 'abdegilmorsuy', 'abcdefghijlmnopqrstuvwxy'],
  ...['aefilorstuy', 'aeghilnorsu', 'aeilortuy', 'abcdefgklmnoprstvxz', 'aeosu', 'aeilnstu', 'abcdefilopstuvy'],
  ...['abeilmopsu', 'abcdefghiklmnoprstuvy', 'abcdefgiklmnoprstuvwxy', 'adeghiloprstuy', 'lu'],
  ...['abcdefgiklmnoprstuvwy', 'acefhiklmnopstuwy', 'acdefhilmoprstuwy', 'abcdegilmnoprst', 'aeio', 'aehilnors'],
  ...['aceipt', 'eilmnopst', 'aei'],
];

const MIN_LENGTH = 10;
const MIN_ODD_PAIRS = 4;
const MIN_ODD_SHARE = 0.3;
/** Hexadecimal has long runs of digits, and shorter ones are abbreviated commits and ids. */
const LONG_HEX = /^(?=\d*[a-f])(?=[a-f]*\d)[a-f\d]{16,}$|^[a-f\d]{8}(?:-[a-f\d]{4}){3}-[a-f\d]{12}$/i;
const SHORT_HEX = /^[a-f\d]{1,15}$/;
const CHUNK = /[^\s'"`=,;|<>(){}[\]\\]{10,}/g;
const TOKEN = /[A-Za-z\d+/_-]+/g;
const TOKEN_IN_ADDRESS = /[A-Za-z\d+_-]+/g;
const SEGMENT = /[A-Za-z\d]+/g;
/** From the root, the home folder or a folder with a plain name. */
const PATH = /^(?:[~.]{0,2}\/|[A-Za-z]:\/)?\.?[A-Za-z]?[a-z_-]{2,}\/[\w./@:*~-]*$/;
const GENERATED_PASSWORD = /^(?=[\w!@#$%^&*+?~-]{10,64}$)(?=.+[!@#$%^&*])(?=.*[a-z])(?=.*[A-Z]).*\d/;
/** What stands before a hash that names a commit or an image. */
const NAMES_A_HASH = /(?:\b(?:git|gh) [^\n;|&=]*|\b(?:commits?|blob|tree|compare)\/|sha\d*[:= ]|\w@)$/i;
const HASH_CONTEXT = 160;

type Kind = 'lower' | 'upper' | 'digit';

function kindOf(character: string): Kind {
  if (character >= 'a') return 'lower';
  return character >= 'A' ? 'upper' : 'digit';
}

/** How much two neighbours speak against a name that a person chose. */
function oddness(first: string, second: string, third: string): number {
  const [before, after] = [kindOf(first), kindOf(second)];
  if (before === 'digit' && after === 'digit') return 0;
  if (before === 'digit' || after === 'digit') return before === 'digit' ? 1 : 0.5;
  if (before === 'lower' && after === 'upper') return third >= 'a' ? 0.5 : 1;
  const followers = USUAL_FOLLOWERS[first.toLowerCase().charCodeAt(0) - 'a'.charCodeAt(0)];
  return followers?.includes(second.toLowerCase()) ? 0 : 1;
}

function oddPairsIn(segment: string): number {
  let odd = 0;
  for (let i = 1; i < segment.length; i++)
    odd += oddness(segment.charAt(i - 1), segment.charAt(i), segment.charAt(i + 1));
  return odd;
}

function looksRandom(word: string): boolean {
  if (word.length < MIN_LENGTH || SHORT_HEX.test(word)) return false;
  if (LONG_HEX.test(word)) return true;
  const segments = word.match(SEGMENT) ?? [];
  const odd = segments.reduce((sum, segment) => sum + oddPairsIn(segment), 0);
  return odd >= MIN_ODD_PAIRS && odd >= MIN_ODD_SHARE * word.length;
}

const PLAIN_SEGMENT = /^(?:[A-Z]?[a-z]+|[A-Z]+)$/;
const isPlain = (segment: string): boolean =>
  segment.length > 1 && PLAIN_SEGMENT.test(segment) && oddPairsIn(segment) <= segment.length / 6;

/** The plain words at either end stay, as in `fix-login-[masked]`. */
function randomPartsOf(token: string, start: number): Span[] {
  if (token.length < MIN_LENGTH) return [];
  if (LONG_HEX.test(token)) return [[start, start + token.length]];
  const odd = [...token.matchAll(SEGMENT)].filter(([segment]) => !isPlain(segment));
  const [first, last] = [odd[0], odd.at(-1)];
  if (!first || !last) return [];
  const end = last.index + last[0].length;
  if (looksRandom(token.slice(first.index, end))) return [[start + first.index, start + end]];
  return odd
    .filter(([segment]) => looksRandom(segment))
    .map(({ 0: segment, index }) => [start + index, start + index + segment.length]);
}

function randomPartsOfChunk(chunk: string, start: number): Span[] {
  if (PATH.test(chunk)) return [];
  if (GENERATED_PASSWORD.test(chunk) && oddPairsIn(chunk.replace(/\W/g, '')) >= 3)
    return [[start, start + chunk.length]];
  // Elsewhere a slash may be a digit of base 64.
  const isAddress = /[.$]/.test(chunk) || chunk.includes('://');
  return [...chunk.matchAll(isAddress ? TOKEN_IN_ADDRESS : TOKEN)].flatMap(({ 0: token, index }) =>
    randomPartsOf(token, start + index),
  );
}

/** Paths, and the hashes of commits and images, are left: a reader knows a call by them. */
export function randomWords(text: string): Span[] {
  const isHash = ([start, end]: Span): boolean =>
    /^(?:[a-f\d]{40}|[a-f\d]{64})$/.test(text.slice(start, end)) &&
    NAMES_A_HASH.test(text.slice(Math.max(0, start - HASH_CONTEXT), start));
  return [...text.matchAll(CHUNK)]
    .flatMap(({ 0: chunk, index }) => randomPartsOfChunk(chunk, index))
    .filter((span) => !isHash(span));
}
