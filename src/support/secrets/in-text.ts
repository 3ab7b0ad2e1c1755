// Secrets that any text can hold, in whatever language it is.
// Every pattern starts at a literal or at the edge of a word, and bounds what it can fail on, so matching is linear.
import { HARMLESS_VALUE, isSecretName, NAME_HINT } from './names.js';
import type { Span } from './spans.js';

/** Tokens that say what they are. The prefix stays, as it tells the reader which kind was there. */
const PREFIXES = [
  ...['sk-ant-', 'sk-proj-', 'sk-', 'gsk_', 'sk_live_', 'sk_test_', 'rk_live_', 'rk_test_', 'whsec_'],
  ...['ghp_', 'gho_', 'ghu_', 'ghs_', 'ghr_', 'github_pat_', 'glpat-', 'gldt-', 'glrt-', 'glptt-'],
  ...['xoxa-', 'xoxb-', 'xoxc-', 'xoxe-', 'xoxp-', 'xoxs-', 'xapp-', 'pypi-AgE', 'dckr_pat_', 'dop_v1_', 'shpat_'],
  ...['sntrys_', 'sntryu_', 'lin_api_', 'sbp_', 'hvs.', 'ya29.', 'AIza', 'GOCSPX-', 'AGE-SECRET-KEY-', 'SG.'],
  ...['eyJ', 'AKIA', 'ASIA'],
];

const VARIABLE = String.raw`\$(?:[{(]|[A-Z_][A-Z\d_]*(?![a-z\d_A-Z]))`;

interface Format {
  /** Text that every match has, in lower case. Most texts have none, and so compile no pattern. */
  readonly hints: readonly string[];
  /** Its first group is kept, and the rest of the match is the secret. */
  readonly pattern: RegExp;
}

const format = (hints: readonly string[], source: string, flags = ''): Format => ({
  hints,
  pattern: new RegExp(source, `g${flags}`),
});

const FORMATS: Readonly<Record<string, Format>> = {
  privateKey: format(['private key'], '(-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----)[^]*?(?=-----END |$)'),
  prefixedToken: format(
    PREFIXES.map((prefix) => prefix.toLowerCase()),
    String.raw`(?<![\w-])(${PREFIXES.join('|').replaceAll('.', '\\.')})(?![a-z]{1,15}-[a-z]{1,15}-[a-z-]{1,60}(?![\w-]))[\w-]{16,}(?:\.[\w-]+){0,2}`,
  ),
  registryToken: format(['npm_', 'hf_'], String.raw`\b(npm_|hf_)[A-Za-z\d]{30,}`),
  // People leave `/` and `@` in a password unescaped. In a web address, digits and a slash are a port and a path.
  passwordInUrl: format(
    ['://'],
    String.raw`(://[^\s/:'"[]{0,200}:)(?!${VARIABLE})(?!(?<=(?:http|ws)s?://[^\s/]{1,200})\d{1,5}/)[^\s'"]{1,400}(?=@)`,
  ),
  // A database address with no scheme: `user:password@tcp(host)`, `user:password@host:5432`.
  passwordInAddress: format(
    ['@'],
    String.raw`((?<![\w./-])[\w.-]{1,80}:)(?!${VARIABLE}|//)[^\s'"]{1,200}(?=@(?:(?:tcp|unix)\(|(?!sha\d)[\w.-]{1,200}:\d{2,5}\b))`,
  ),
  tokenAsUser: format(['://'], String.raw`(://)[\w-]{20,400}(?=(?::[^\s/@]{0,40})?@)`),
  webhook: format(
    ['slack', 'discord', 'telegram'],
    String.raw`(hooks\.slack\.com/\w{1,20}/|discord(?:app)?\.com/api/webhooks/|api\.telegram\.org/bot)[\w:/-]{16,}`,
  ),
  authorizationHeader: format(
    ['authorization'],
    String.raw`(Authorization\\?["']?(?:=|: {0,4})\\?["']?(?:[a-z]{3,10} )?)(?![a-z]{3,10} )[\w+/=.~:-]{4,}`,
    'i',
  ),
  bearerToken: format(['bearer'], String.raw`(\bBearer )(?=[a-z]{0,40}[\d._-]\w)[\w+/=.~-]{8,}`, 'i'),
  cookie: format(['cookie'], String.raw`(\bCookie: {0,4}|--cookie[ =]['"]?)[\w.-]{1,80}=[^'"\n]+`, 'i'),
  nameAndValue: format(
    ['"value"'],
    String.raw`("name": ?"[\w-]{0,40}(?:key|token|secret|password|authorization)", ?"value": ?")[^"\n]{1,400}`,
    'i',
  ),
  sqlPassword: format(
    ['password', 'identified'],
    String.raw`((?<![\w'"-])(?:password(?:\s{1,9}|\()|identified\s{1,9}(?:with \w{1,40} )?by\s{1,9})(?:'"'"'|'\\''|\\?')|\bidentified by \\?")[^'"\n]{1,200}?(?=\\?['"])`,
    'i',
  ),
};

const ANY_HINT = new RegExp(
  Object.values(FORMATS)
    .flatMap(({ hints }) => hints)
    .join('|'),
);

function formattedSecrets(text: string): Span[] {
  const lowerCase = text.toLowerCase();
  if (!ANY_HINT.test(lowerCase)) return [];
  return Object.values(FORMATS)
    .filter(({ hints }) => hints.some((hint) => lowerCase.includes(hint)))
    .flatMap(({ pattern }) => [...text.matchAll(pattern)])
    .map(({ 0: match, 1: kept = '', index }) => [index + kept.length, index + match.length]);
}

/** `NAME=`, `name: ` and `"name": `. */
const NAMING = /(?<![\w.-])([\w.-]{3,80})(\\?["']?\]? {0,2}[=:] {0,2})/g;
const VALUE =
  /(\\"|["'])(?:(?!\1)(?:\\.|[^\\\n])){0,4000}|(?![({[])(?:\\[^"\n]|\([^\s()]{0,40}\)|[^\s\\'"`;&|<>()}]){1,4000}/y;
/** A variable, the rest of `==`, `::` or `:-`, or what follows the closing quote of `grep 'TOKEN='`. */
const NO_VALUE = new RegExp(`^(?:${VARIABLE}|\\$$|[=:]|-\\$|[,;]?\\s)`);
const LOOKS_LIKE_A_VALUE = /\d|[a-z][A-Z]/;

/** Whether what follows a secret's name is its value, and not the rest of a sentence. */
function isAssignment(name: string, separator: string, value: string): boolean {
  if (separator.trim() !== ':' || /^\\?["']/.test(value)) return true;
  return name.includes('-') || (separator !== ':' && LOOKS_LIKE_A_VALUE.test(value));
}

function namedSecrets(text: string): Span[] {
  const spans: Span[] = [];
  let position = 0;
  for (const { 0: naming, 1: name = '', 2: separator = '', index } of text.matchAll(NAMING)) {
    if (index < position || name.toLowerCase() === 'authorization') continue;
    if (!isSecretName(name, /[?&]/.test(text.charAt(index - 1)))) continue;
    const start = index + naming.length;
    VALUE.lastIndex = start;
    const [quoted, quote = ''] = VALUE.exec(text) ?? [];
    if (!quoted) continue;
    position = start + quoted.length;
    const value = quoted.slice(quote.length);
    const isSecret = !HARMLESS_VALUE.test(value) && !NO_VALUE.test(value) && isAssignment(name, separator, quoted);
    if (isSecret) spans.push([start + quote.length, position]);
  }
  return spans;
}

export const secretsInText = (text: string): Span[] => [
  ...formattedSecrets(text),
  ...(NAME_HINT.test(text) ? namedSecrets(text) : []),
];
