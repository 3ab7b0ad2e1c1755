// Secrets that are known by their place in a command. A program counts wherever it stands, as after `docker exec db`.
import { HARMLESS_VALUE, isSecretName, NAME_HINT } from './names.js';
import { commandsIn, type ShellCommand, type ShellWord } from './shell.js';
import type { Span } from './spans.js';

interface PasswordFlags {
  /** The program's name, or its subcommand. */
  readonly program: string;
  /** Matches a word up to the password. When that is the whole word, the password is the next one. */
  readonly flag: RegExp;
  /** The flag alone makes the program prompt. */
  readonly attachedOnly?: true;
  /** Matches the part of the flag's value that comes before the password. */
  readonly after?: RegExp;
}

const NOT_A_PORT_MAPPING = /^(?!\d+:\d+)/;

/** The flags whose names do not say that they take a password. */
const PASSWORD_FLAGS: readonly PasswordFlags[] = [
  { program: '(?:mysql|mariadb)[a-z-]*|7z[az]?|rar|unrar', flag: /^-p/, attachedOnly: true },
  {
    program: 'sshpass|login|mongo[a-z]*|cqlsh|cypher-shell|twine|mosquitto_[ps]ub',
    flag: /^-p/,
    after: NOT_A_PORT_MAPPING,
  },
  { program: 'sqlcmd|bcp|zip|unzip|ipmitool|mosquitto_[ps]ub', flag: /^-P/ },
  { program: '(?:redis|valkey)-cli', flag: /^-a$/ },
  { program: 'ldap[a-z]+|(?:add|set)-(?:generic|internet)-password', flag: /^-w$/ },
  { program: '(?:unlock|create)-keychain', flag: /^-p$/ },
  { program: 'openssl', flag: /^-[kK]$/ },
  { program: 'openssl', flag: /^-pass(?:in|out|word)?$/, after: /^pass:/ },
  { program: 'sqlplus|sqlldr|sqlcl|rman|expdp|impdp', flag: /^(?:\w+=)?[\w#]+\//, attachedOnly: true },
  { program: 'ssh-keygen', flag: /^-[NP]$/ },
  { program: 'curl', flag: /^(?:-[a-zA-Z]{0,4}[uU]$|-[uU]|--(?:proxy-)?user(?:=|$))/, after: /^[^:]*:/ },
  { program: 'https?|xh', flag: /^-a$/, after: /^[^:]*:/ },
  { program: 'smbclient|rpcclient', flag: /^(?:-U|--user(?:=|$))/, after: /^[^%]*%/ },
];
/** These take a password as their last argument. */
const ENDS_IN_PASSWORD = /^(?:htpasswd|add_user|change_password)$/;
const PROGRAMS = PASSWORD_FLAGS.map(({ program }) => `(?:^|/)(?:${program})$`).map((name) => new RegExp(name));
const PROGRAM_HINT = new RegExp(
  `\\b(?:${PASSWORD_FLAGS.map(({ program }) => program).join('|')}|sudo|add_user|env|vault|ssm)\\b`,
);

const ASSIGNMENT = /^(?:--?[\w-]+=(?=[\w.-]+=[^=]))?([\w.:/-]+)=/;
const FLAG = /^--?[A-Za-z][\w-]*$/;
/** The next word is a name, and the one after it a value. */
const SETS = /(?:^|:)(?:set|setx|setenv|config)$/;
const STORES = /(?:^|[:-])(?:set|put|add|create|update|write|import)(?:$|-)/;
const SECRET_STORE = /^(?:(?:user-)?secrets?|secretsmanager|keyvault|vault|ssm)(?::\w+)?$/;
const VALUE_FLAG = /^(?:-b|--(?:body|value|data)(?:=|$))/;
const READS_SECRET =
  /^(?:login|chpasswd|passwd|kinit|--?(?:[a-z]+-)*(?:password|passphrase|token|key)(?:-stdin|-fd)?)$/;

/** A secret: the part of a word that follows `kept`, which its value starts with. */
interface Place {
  readonly word: ShellWord;
  readonly kept: string;
}

const whole = (word: ShellWord): Place => ({ word, kept: '' });

/** The value of the flag at `at`, which `flag` matches up to its value. */
function flagValue(words: readonly ShellWord[], at: number, flag: RegExp): Place | undefined {
  const word = words[at] as ShellWord;
  const kept = flag.exec(word.value)?.[0];
  if (kept === undefined) return undefined;
  if (kept !== word.value) return { word, kept };
  const next = words[at + 1];
  return next && !FLAG.test(next.value) ? whole(next) : undefined;
}

function passwordArguments({ words }: ShellCommand): Place[] {
  const flagged = PASSWORD_FLAGS.flatMap(({ flag, attachedOnly, after = /^/ }, i) => {
    const program = words.findIndex(({ value }) => PROGRAMS[i]?.test(value));
    if (program < 0) return [];
    const places = words.flatMap((word, at) => {
      const place = at > program ? flagValue(words, at, flag) : undefined;
      if (!place || (attachedOnly && place.word !== word)) return [];
      const user = after.exec(place.word.value.slice(place.kept.length))?.[0];
      return user === undefined ? [] : { word: place.word, kept: place.kept + user };
    });
    // A later `-p` is that of the command that sshpass runs.
    return words[program]?.value === 'sshpass' ? places.slice(0, 1) : places;
  });
  const last = words.slice(0, -2).some(({ value }) => ENDS_IN_PASSWORD.test(value)) ? words.slice(-1) : [];
  return [...flagged, ...last.map(whole)];
}

/** `NAME=value`, `--name value` and `set name value`, where the name is a secret's. */
function namedValues({ words }: ShellCommand): Place[] {
  return words.flatMap((word, at) => {
    const [kept, name] = ASSIGNMENT.exec(word.value) ?? [];
    if (kept && name) return isSecretName(name) ? { word, kept } : [];
    const takesValue =
      FLAG.test(word.value) || words.slice(Math.max(0, at - 2), at).some(({ value }) => SETS.test(value));
    const next = words[at + 1];
    const isNamed = takesValue && next && !/\s/.test(word.value) && !SECRET_STORE.test(word.value);
    return isNamed && isSecretName(word.value) && !FLAG.test(next.value) && !next.value.startsWith('pass:')
      ? whole(next)
      : [];
  });
}

/** `gh secret set`, `kubectl create secret`, `vercel env add API_KEY`. */
const storesSecret = ({ words }: ShellCommand): boolean =>
  words.some(({ value }) => STORES.test(value)) &&
  words.some(
    ({ value }) => SECRET_STORE.test(value) || value === 'env' || (!/[\s=]/.test(value) && isSecretName(value)),
  );

/** `secrets set NAME VALUE`, from the store's word on. */
function valuesAfterName(words: readonly ShellWord[]): Place[] {
  const verb = words.findIndex(({ value }) => SETS.test(value));
  const isOperand = ({ value }: ShellWord, at: number): boolean =>
    at > verb && !value.startsWith('-') && !FLAG.test(words[at - 1]?.value ?? '');
  const operands = verb < 0 ? [] : words.filter(isOperand);
  return ASSIGNMENT.test(operands[0]?.value ?? '') ? [] : operands.slice(1, 2).map(whole);
}

function storedValues(command: ShellCommand): Place[] {
  const { words, input } = command;
  const readsSecret = (): boolean =>
    words.some(({ value }, at) => READS_SECRET.test(value) || (value === '-S' && words[at - 1]?.value === 'sudo'));
  if (!storesSecret(command)) return input.length > 0 && readsSecret() ? input.map(whole) : [];
  const store = words.findIndex(({ value }) => SECRET_STORE.test(value));
  const values = words.flatMap((word, at) => {
    const [kept, name] = (store >= 0 && at > store && ASSIGNMENT.exec(word.value)) || [];
    if (kept && !name?.startsWith('-')) return { word, kept };
    return (word.value.startsWith('-b') && store < 0 ? undefined : flagValue(words, at, VALUE_FLAG)) ?? [];
  });
  return [...input.map(whole), ...values, ...(store < 0 ? [] : valuesAfterName(words.slice(store)))];
}

/** `${TOKEN:-value}`, wherever it stands. */
const DEFAULT_VALUE = /\$\{(\w{1,80}):?[-=]["']?([^\s$"'}][^"'}]{0,400})/g;

function defaultValues(text: string): Span[] {
  return [...text.matchAll(DEFAULT_VALUE)]
    .filter(([, name = '', value = '']) => isSecretName(name) && !HARMLESS_VALUE.test(value))
    .map(({ 0: match, 2: value = '', index }) => [index + match.length - value.length, index + match.length]);
}

function spansOf({ word, kept }: Place, text: string): Span[] {
  if (HARMLESS_VALUE.test(word.value.slice(kept.length))) return [];
  // What is kept may have quotes in it, so only its last character is looked for.
  const written = text.slice(...word.span);
  const from = word.span[0] + (kept ? written.indexOf(kept.slice(-1), kept.length - 1) + 1 : 0);
  return word.literals.map(([start, end]) => [Math.max(start, from), end]);
}

export function secretsInCommands(text: string): Span[] {
  if (!NAME_HINT.test(text) && !PROGRAM_HINT.test(text)) return [];
  const commands = commandsIn(text);
  const places = commands.flatMap((command) => [
    ...passwordArguments(command),
    ...namedValues(command),
    ...storedValues(command),
  ]);
  // `P=value; mysql -p"$P"`
  const variables = new Set(places.flatMap(({ word }) => word.variables));
  const assigned = commands
    .flatMap(({ words }) => (variables.size > 0 ? words : []))
    .flatMap((word) => {
      const [kept, name = ''] = ASSIGNMENT.exec(word.value) ?? [];
      return kept && variables.has(name) ? { word, kept } : [];
    });
  return [...[...places, ...assigned].flatMap((place) => spansOf(place, text)), ...defaultValues(text)];
}
