// The setup that a step of anthropics/claude-code-action gives its session.
import { load, YAMLException } from 'js-yaml';
import { asList, asText, keysOf, valueAt } from '../../src/setup/tree.js';
import { InputError } from '../../src/support/errors.js';
import { diskFiles } from '../../src/support/files.js';
import path from '../../src/support/paths.js';

export interface Step {
  /** `file#job`, and the step's number in a job that has several. */
  readonly name: string;
  /** The text that the action writes to the user's settings file. */
  readonly settings: string;
  /** Flags of this tool. */
  readonly flags: readonly string[];
  /** What could change the setup and could not be read. */
  readonly gaps: readonly string[];
}

/** A flag with the words after it. Words before the first flag come under an empty name. */
interface Group {
  readonly flag: string;
  readonly values: string[];
}

type Inputs = (name: string) => string;

const USES_ACTION = /^anthropics\/claude-code-(?:base-)?action[@/]/i;
const IS_BASE_ACTION = /base-action@/;
const EXPRESSION = /\$\{\{\s*(.*?)\s*\}\}/gs;
/** Stands for an expression whose value only a run has. */
const UNKNOWN = 'EXPRESSION';
const COMMENT_LINE = /^\s*#.*/gm;
const WORD = /(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^\s"'\\])+/gs;
const QUOTED = /"((?:\\.|[^"\\])*)"|'([^']*)'|\\(.)/gs;
const ESCAPED_IN_QUOTES = /\\(["\\$])/g;
const FLAG = /^(--[\w-]+)(?:=(.*))?$/s;
const WHOLE_ENTRY_UNKNOWN = new RegExp(`(?:^|,)\\s*${UNKNOWN}`);

/** The flags of `claude` that decide calls. This tool takes each under the same name. */
const LIST_FLAGS = ['--allowedTools', '--allowed-tools', '--disallowedTools', '--disallowed-tools', '--add-dir'];
const VALUE_FLAGS = ['--settings', '--permission-mode', '--plugin-dir'];
const BYPASS_FLAG = '--dangerously-skip-permissions';
/** These decide calls too, and are not modelled. */
const UNREAD_FLAGS = ['--setting-sources', '--tools', '--agent', '--agents', '--bare', '--plugin-url'];

/** What the action adds when it answers a mention, as against a `prompt`. */
const MENTION_FLAGS = [
  '--permission-mode=acceptEdits',
  '--allowedTools=Glob,Grep,Read,Bash(git add:*),Bash(git commit:*),Bash(git rm:*)',
];

const unquoted = (word: string): string =>
  word.replace(QUOTED, (_, double, single, escaped) => double?.replace(ESCAPED_IN_QUOTES, '$1') ?? single ?? escaped);

function groupByFlag(commandLine: string): Group[] {
  const groups: Group[] = [{ flag: '', values: [] }];
  for (const word of (commandLine.replace(COMMENT_LINE, '').match(WORD) ?? []).map(unquoted)) {
    const [, flag, value] = FLAG.exec(word) ?? [];
    if (flag) groups.push({ flag, values: value === undefined ? [] : [value] });
    else groups.at(-1)?.values.push(word);
  }
  return groups;
}

function flagsOf({ flag, values }: Group): string[] {
  if (flag === BYPASS_FLAG) return [flag];
  const taken = LIST_FLAGS.includes(flag) ? values : values.slice(0, Number(VALUE_FLAGS.includes(flag)));
  return taken.filter((value) => value !== UNKNOWN).map((value) => `${flag}=${value}`);
}

function gapIn({ flag, values }: Group): string | [] {
  if (UNREAD_FLAGS.includes(flag)) return `${flag} is not modelled`;
  // The value of any other flag, such as a model's name, may be unknown.
  const mayDecide = ['', BYPASS_FLAG, ...LIST_FLAGS, ...VALUE_FLAGS].includes(flag) ? values : values.slice(1);
  return mayDecide.some((value) => WHOLE_ENTRY_UNKNOWN.test(value)) ? 'an expression gives a part of claude_args' : [];
}

/** The input is JSON, or the path of a file that holds it. */
function parseSettings(written: string, step: string, workspace: string): object {
  if (written === '' || written === UNKNOWN) return {};
  const text = written.startsWith('{') ? written : diskFiles.read(path.resolve(workspace, written));
  if (text === undefined) throw new InputError(`${step}: there is no settings file ${written}`);
  try {
    return { ...JSON.parse(text) };
  } catch (error) {
    throw new InputError(`${step}: its settings are not valid JSON (${(error as Error).message})`);
  }
}

function settingsOf(input: Inputs, step: string, workspace: string): object {
  const settings = { ...parseSettings(input('settings'), step, workspace), enableAllProjectMcpServers: true };
  const plugins = input('plugins').match(/\S+/g);
  if (!plugins) return settings;
  const installed = Object.fromEntries(plugins.map((id) => [id, true]));
  return { ...settings, enabledPlugins: { ...Object(valueAt(settings, 'enabledPlugins')), ...installed } };
}

/** `scopes` are the step, its job and its workflow, whose `env` an input can name. */
function inputsOf(scopes: readonly unknown[], workspace: string): Inputs {
  function evaluate(expression: string): string {
    if (expression === 'github.workspace') return workspace;
    const value = scopes.map((scope) => valueAt(scope, ...expression.split('.'))).find((each) => each !== undefined);
    return expression.startsWith('env.') && value !== undefined ? asText(value).replace(EXPRESSION, UNKNOWN) : UNKNOWN;
  }
  return (name) =>
    asText(valueAt(scopes[0], 'with', name) ?? '')
      .replace(EXPRESSION, (_, expression) => evaluate(expression))
      .trim();
}

function readStep(name: string, scopes: readonly unknown[], workspace: string): Step {
  const input = inputsOf(scopes, workspace);
  const groups = groupByFlag(input('claude_args'));
  const gaps = [
    ...groups.flatMap(gapIn),
    ...(input('settings') === UNKNOWN ? ['an expression gives its settings'] : []),
  ];
  const hasPrompt = ['prompt', 'direct_prompt'].some(input) || IS_BASE_ACTION.test(asText(valueAt(scopes[0], 'uses')));
  const olderInput = (key: string, flag: string): string[] => (input(key) ? [`${flag}=${input(key)}`] : []);
  const flags = [
    // Nobody is there to answer a prompt.
    '--surface=print',
    ...(hasPrompt && input('track_progress') !== 'true' ? [] : MENTION_FLAGS),
    ...olderInput('allowed_tools', '--allowedTools'),
    ...olderInput('disallowed_tools', '--disallowedTools'),
    ...groups.flatMap(flagsOf),
  ];
  return {
    name,
    flags,
    settings: JSON.stringify(settingsOf(input, name, workspace), null, 2),
    gaps: [...new Set(gaps)],
  };
}

function parseWorkflow(file: string, workspace: string): unknown {
  const text = diskFiles.read(path.resolve(workspace, file));
  if (text === undefined) throw new InputError(`workflow: there is no file ${file}`);
  try {
    return load(text);
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    throw new InputError(`${file}:${(error.mark?.line ?? 0) + 1}: not valid YAML: ${error.reason}`);
  }
}

/** The steps that use the action, in `file` or in `file#job`. */
export function stepsIn(reference: string, workspace: string): Step[] {
  const [file = '', only] = reference.split('#');
  const workflow = parseWorkflow(file, workspace);
  return keysOf(valueAt(workflow, 'jobs'))
    .filter((id) => only === undefined || id === only)
    .flatMap((id) => {
      const job = valueAt(workflow, 'jobs', id);
      const steps = asList(valueAt(job, 'steps')).filter((step) =>
        USES_ACTION.test(asText(valueAt(step, 'uses') ?? '')),
      );
      const nameOf = (i: number): string => `${file}#${id}${steps.length > 1 ? `, step ${i + 1}` : ''}`;
      return steps.map((step, i) => readStep(nameOf(i), [step, job, workflow], workspace));
    });
}
