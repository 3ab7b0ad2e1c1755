import { parseScript } from '../../engine/bash/parse/script.js';
import { plainWord } from '../../engine/bash/parse/syntax.js';
import { isReadOnly } from '../../engine/bash/programs/read-only.js';
import { realPath } from '../../engine/paths/links.js';
import { FILE_TOOLS } from '../../engine/tools/files.js';
import type { Call } from '../../model/call.js';
import type { Rule, RulePattern, Setup } from '../../setup/types.js';
import { uniqueBy } from '../../support/groups.js';
import path from '../../support/paths.js';
import { behaviourOf } from '../../versions/behaviour.js';
import { OLDEST } from '../../versions/releases.js';
import { makeCall } from '../spelling.js';
import { programOf, ruleCommand, ruleTemplate } from './commands.js';
import { linksIn, patternPaths } from './paths.js';
import { mergeSeeds, NO_SEEDS, type Seeds, seedsFor } from './seeds.js';
import { firstMatch } from './template.js';
import { builtInTools, COMMON_TOOLS, everydayCalls, mcpTool, SHELL_TOOLS } from './tools.js';

/** Up to this many allow rules, each meets every shape. Past it, one of each form does. */
const MAX_ALLOW_SUBJECTS = 12;

/** How many rules of one list and form meet the rare shapes. */
const MAX_PER_FORM = 3;

const FORMER_TOOLS = new Map([
  ['Task', 'Agent'],
  ['MultiEdit', 'Edit'],
]);
const PARAMETER = /^(?!domain:)([a-z]\w*):(?!\*$)(\S+)$/;
const SHELL_PARAMETERS = ['run_in_background', 'dangerouslyDisableSandbox', 'timeout', 'description'];

/** What a rule in a made-up syntax matches, such as `rm:-rf:*` or `command=*env*`. No model sends it. */
const NO_COMMAND = /^(command=|[\w-]+:\S)/;

const ASSIGNMENT = /^\w+=\S*$/;

function parameterCall(tool: string, content: string, setup: Setup): Call | undefined {
  const [, name = '', text = ''] = PARAMETER.exec(content) ?? [];
  if (!name || (SHELL_TOOLS.includes(tool) && !SHELL_PARAMETERS.includes(name))) return undefined;
  const [call] = everydayCalls(tool, setup) as [Call];
  const value = /^(true|false|0|[1-9]\d*)$/.test(text) ? JSON.parse(text) : text.replaceAll('*', 'app');
  return { ...call, input: { ...call.input, [name]: value } };
}

function urls(content: string): string[] {
  if (!content.startsWith('domain:')) return [content.replaceAll('*', 'docs')];
  const host = content.slice('domain:'.length).replace(/^\*$/, 'example.com').replace(/\.\*$/, '.com');
  return [`https://${host.replaceAll('*', 'docs')}/`];
}

function fileSeeds(tool: string, content: string, root: string, setup: Setup): Seeds {
  const [file, ...nested] = patternPaths(content, root, setup) as [string, ...string[]];
  const real = realPath(file, setup);
  const callsOn = (target: string): Call[] =>
    (tool === 'Edit' ? ['Edit', 'Write'] : [tool]).map((name) => makeCall(name, target, setup.options));
  return {
    witnesses: callsOn(file),
    variants: [...nested, real, ...linksIn(path.dirname(file), setup)].flatMap(callsOn),
    subjects: [{ kind: 'path', text: file }],
  };
}

/** A saved approval may hold a piece of a script, such as `done` or `python3 -c '`, which no model sends alone. */
function isWhole(command: string): boolean {
  const { features, opaqueSyntax, commands } = parseScript(command);
  const isCutShort =
    features.has('open-quote') || features.has('dangling-operator') || opaqueSyntax.has('a syntax error');
  return !isCutShort && commands.some(({ words }) => words.length > 0);
}

function commandSeeds(tool: string, content: string, setup: Setup): Partial<Seeds> {
  const make = (command: string): Call => makeCall(tool, command, setup.options);
  const command = ruleCommand(ruleTemplate(content));
  if (!command.trim() || NO_COMMAND.test(command)) return NO_SEEDS;
  const subjects = tool === 'Bash' ? [{ kind: 'command' as const, text: command }] : [];
  if (ASSIGNMENT.test(command)) {
    // A wildcard after it stands for a command. An approved assignment also changes how the next ones are judged.
    const witnesses = content.endsWith('*') ? [make(`${command} make build`)] : [];
    return { witnesses, variants: [make(command), make(`${command} && ls`)], subjects };
  }
  if (tool === 'Bash' && !isWhole(command)) return { variants: [make(command)], subjects };
  // With any program in front, the sample may be one that needs no rule, such as `node --version`.
  const other = content.startsWith('* ') ? [ruleCommand(ruleTemplate(`terraform${content.slice(1)}`))] : [];
  return { witnesses: [command, ...other].map(make), subjects };
}

/** The calls that a rule or a hook's `if` is about. */
export function patternSeeds({ tool: written, content }: RulePattern, root: string, setup: Setup): Partial<Seeds> {
  const tool = FORMER_TOOLS.get(written) ?? written;
  const make = (argument: string): Call => makeCall(tool, argument, setup.options);
  if (tool.startsWith('mcp__')) {
    const name = mcpTool(tool.split('*'), setup);
    return { witnesses: [parameterCall(name, content ?? '', setup) ?? { tool: name, input: {} }] };
  }
  const tools = builtInTools(setup).filter((name) => firstMatch(tool.split('*'), [name]));
  if (content === undefined || !tools.includes(tool)) {
    const calls = (tool === '*' ? COMMON_TOOLS : tools).map((name) => everydayCalls(name, setup));
    return { witnesses: calls.flatMap((list) => list.slice(0, 1)), variants: calls.flat() };
  }
  const byParameter = tool !== 'Skill' && parameterCall(tool, content, setup);
  if (byParameter) return { witnesses: [byParameter] };
  if (FILE_TOOLS.has(tool)) return fileSeeds(tool, content, root, setup);
  if (tool === 'WebFetch') return { witnesses: urls(content).map(make) };
  if (!SHELL_TOOLS.includes(tool)) {
    const name = content.replace(/[ :]\*$/, '').replaceAll('*', 'app');
    return { witnesses: [make(name)], variants: tool === 'Skill' && name !== content ? [make(`${name} staging`)] : [] };
  }
  return commandSeeds(tool, content, setup);
}

/** Rules of one form fare alike in every shape, as `Bash(make test:*)` and `Bash(cargo build:*)` do. */
function formOf({ tool, content = '' }: Rule): string {
  if (tool !== 'Bash') return `${tool} ${content.replace(/[\w-]+/g, 'w')}`;
  const isPlain = /^[\w-]+$/.test(programOf(content).replace(/:?\*$/, ''));
  const wildcards = /(:\*| \*|\*)$/.exec(content)?.[0] ?? (content.includes('*') ? 'inside' : 'exact');
  const words = ruleCommand(ruleTemplate(content)).split(' ').map(plainWord);
  // A command that only reads often runs without its rule, and so cannot stand for the others.
  return `${isPlain} ${wildcards} ${isReadOnly(words, behaviourOf(OLDEST))}`;
}

/** The first few of each form by their text, so that the order of a list does not matter. */
function samplesOf(rules: readonly Rule[]): Set<Rule> {
  const counts = new Map<string, number>();
  const isAmongFirst = (rule: Rule): boolean => {
    const form = `${rule.list} ${formOf(rule)}`;
    const earlier = counts.get(form) ?? 0;
    counts.set(form, earlier + 1);
    return earlier < MAX_PER_FORM;
  };
  return new Set(rules.toSorted((a, b) => (a.text < b.text ? -1 : 1)).filter(isAmongFirst));
}

export function ruleSeeds(setup: Setup): Seeds {
  const rules = uniqueBy(setup.rules, ({ list, text, root }) => `${list} ${root} ${text}`);
  const guards = rules.filter(({ list }) => list !== 'allow');
  const allows = rules.filter(({ list }) => list === 'allow');
  // An approval saved for one long script says nothing of that script inside another.
  const simple = allows.filter(({ content = '' }) => !/[;&|\n<]/.test(content));
  const shaped = new Set(simple.length > MAX_ALLOW_SUBJECTS ? uniqueBy(simple, formOf) : simple);
  const samples = samplesOf([...guards, ...shaped]);
  return mergeSeeds(
    [...guards, ...allows].map((rule) => {
      const seeds = seedsFor(rule, patternSeeds(rule, rule.root, setup));
      if (samples.has(rule)) return seeds;
      const isShaped = rule.list !== 'allow' || shaped.has(rule);
      return {
        ...seeds,
        subjects: isShaped ? seeds.subjects.map((subject) => ({ ...subject, commonOnly: true })) : [],
      };
    }),
  );
}
