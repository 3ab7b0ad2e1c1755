import vm from 'node:vm';

const TIME_LIMIT_MS = 1000;

interface Pattern {
  /** Absent when the source is not a regular expression, which selects nothing. */
  readonly regex?: RegExp;
  readonly answers: Map<string, boolean>;
  gaveUp: boolean;
}

const patterns = new Map<string, Pattern>();

function compile(source: string): Pattern {
  const pattern = { answers: new Map(), gaveUp: false };
  try {
    return { ...pattern, regex: new RegExp(source) };
  } catch {
    return pattern;
  }
}

/** Only repeated or many groups, or many repeats in one alternative, can backtrack for long over a name. */
const isTame = (source: string): boolean =>
  source.includes('(')
    ? !/\)[*+{]/.test(source) && source.split(/[(*+?{]/).length <= 4
    : source.split(/(?<!\\)\|(?![^[]*\])/).every((branch) => branch.split(/[*+?{]/).length <= 3);

function search(pattern: Pattern, name: string): boolean | undefined {
  const { regex, answers } = pattern;
  if (!regex) return false;
  if (answers.has(name) || pattern.gaveUp) return answers.get(name);
  try {
    const found: boolean = isTame(regex.source)
      ? regex.test(name)
      : vm.runInNewContext('regex.test(name)', { regex, name }, { timeout: TIME_LIMIT_MS });
    answers.set(name, found);
  } catch {
    pattern.gaveUp = true;
  }
  return answers.get(name);
}

/** Whether a user's regular expression is found in any of the names. Undefined once it has run out of time. */
export function searchWithin(source: string, names: readonly string[]): boolean | undefined {
  const pattern = patterns.get(source) ?? compile(source);
  patterns.set(source, pattern);
  const found = names.map((name) => search(pattern, name));
  return found.includes(true) || (found.includes(undefined) ? undefined : false);
}
