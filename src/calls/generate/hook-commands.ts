import type { Clue } from './clues.js';
import { fillCommand, isKnownProgram, programOf } from './commands.js';
import { COMMANDS } from './samples.js';
import { anywhere, firstMatch, overlap, type Template } from './template.js';

/** The commands that a hook may tell apart. */
export interface HookCommands {
  /** Those that its clues spell out. */
  readonly own: readonly string[];
  /** Those that a deny or ask rule matches too. */
  readonly guarded: readonly string[];
  /** Those that an allow rule matches too, then guesses at how its clues combine. */
  readonly others: readonly string[];
  /** What it looks for in any command, when it names none. */
  readonly words: readonly string[];
}

const MAX_OWN = 60;
const MAX_CROSSED = 100;
const MAX_GUESSES = 20;
const MAX_WORDS = 8;
const MAX_TOKENS = 5;

const programIn = (template: Template): string => programOf(template[0] ?? '');

/** Whether a clue is the start of a command, as opposed to a flag, a branch or a file in one. */
function startsCommand({ template, text }: Clue, rulePrograms: ReadonlySet<string>): boolean {
  const program = programIn(template);
  if (isKnownProgram(program) || rulePrograms.has(program)) return true;
  const isInSample = firstMatch(anywhere(template), COMMANDS) !== undefined;
  return !isInSample && /^(\.\/|[a-z][\w-]* [\w-])/.test(text);
}

const isToken = ({ text }: Clue): boolean => /^[\w./-]+$/.test(text);

/** A script that compares only the first word with `git` means any use of it. */
const stemTemplate = (clue: Clue): Template =>
  isToken(clue) && clue.template.length === 1 ? [`${clue.text} `, ''] : clue.template;

/** A script that splits the command compares word by word: `git`, `push`, `origin`, `feature/`. */
function joinTokens(stem: Clue, following: readonly Clue[], stems: ReadonlySet<Clue>): Template[] {
  const end = following.findIndex(
    (clue, i) => stems.has(clue) || !isToken(clue) || clue.line > stem.line + 2 * (i + 1),
  );
  const tokens = end < 0 ? following : following.slice(0, end);
  return isToken(stem) && tokens.length > 1 ? [[[stem, ...tokens].map(({ text }) => text).join(' '), '']] : [];
}

const overlaps = (these: readonly Template[], those: readonly Template[]): Template[] =>
  these.flatMap((a) => those.map((b) => overlap(b, a)).filter((both) => both !== undefined));

/** `scope` is the hook's `if`. The hook's answer can overrule `guards` and `allows`, or lose to them. */
export function hookCommands(
  clues: readonly Clue[],
  scope: Template | undefined,
  guards: readonly Template[],
  allows: readonly Template[],
): HookCommands {
  const rules = [...guards, ...allows];
  const scopes = scope ? [scope] : [];
  const rulePrograms = new Set([...rules, ...scopes].map(programIn).filter(Boolean));
  const stems = new Set(clues.filter((clue) => startsCommand(clue, rulePrograms)));
  const rulesNear = (near: readonly Clue[]): readonly Template[] =>
    scope || near.length === 0 ? rules : rules.filter((rule) => near.some((stem) => overlap(stemTemplate(stem), rule)));
  const rulesOfAnyStem = rulesNear([...stems]);

  const own: { rank: number; template: Template }[] = [];
  const crossed = [
    ...overlaps(scopes, rules),
    ...overlaps(
      [...stems].map(({ template }) => template),
      rules,
    ),
  ];
  const guesses: Template[] = [];
  let stem: Clue | undefined;
  for (const [index, clue] of clues.entries()) {
    const { rank, text } = clue;
    if (stems.has(clue)) {
      stem = clue;
      const isUsed = firstMatch(stemTemplate(clue), COMMANDS) !== undefined;
      own.push({ rank, template: isUsed ? stemTemplate(clue) : clue.template });
      guesses.push(...joinTokens(clue, clues.slice(index + 1, index + MAX_TOKENS), stems));
      continue;
    }
    // A fragment narrows the command that is tested before it, or else stands in any command.
    const fragment = anywhere(clue.template);
    const isOperand = /^-|\/$/.test(text);
    const narrowed = stem && overlap(stemTemplate(stem), fragment);
    const isLikely = narrowed && (isOperand || firstMatch(narrowed, COMMANDS));
    if (isLikely) guesses.push(narrowed);
    if (stems.size === 0 || (!isLikely && /^-|[./A-Z]/.test(text))) own.push({ rank, template: fragment });
    if (crossed.length < MAX_CROSSED)
      crossed.push(...overlaps([fragment], stem && !isOperand ? rulesNear([stem]) : rulesOfAnyStem));
  }

  const commands = (templates: readonly Template[], limit: number): string[] =>
    [...new Set((scope ? overlaps(scopes, templates) : templates).slice(0, limit * 2).map(fillCommand))].slice(
      0,
      limit,
    );
  // Every pattern gets its first command before any gets a second.
  const ranked = own.sort((a, b) => a.rank - b.rank).map(({ template }) => template);
  const both = commands(crossed, MAX_CROSSED);
  const isGuarded = (command: string): boolean => guards.some((guard) => firstMatch(guard, [command]));
  return {
    own: commands(ranked, MAX_OWN),
    guarded: both.filter(isGuarded),
    others: [...both.filter((command) => !isGuarded(command)), ...commands(guesses, MAX_GUESSES)],
    words:
      scope || stems.size > 0
        ? []
        : clues
            .filter(isToken)
            .slice(0, MAX_WORDS)
            .map(({ text }) => text),
  };
}
