import { testMatcher } from '../../engine/hook-protocol/matcher.js';
import type { Call, GeneratedCall } from '../../model/call.js';
import type { RuleList } from '../../model/source.js';
import { hookText } from '../../setup/hook-scripts.js';
import { isToolHook } from '../../setup/hooks.js';
import { parseRule } from '../../setup/rule-syntax.js';
import type { Hook, Setup } from '../../setup/types.js';
import path from '../../support/paths.js';
import { behaviourOf } from '../../versions/behaviour.js';
import { NEWEST, OLDEST } from '../../versions/releases.js';
import { makeCall } from '../spelling.js';
import { type Clue, cluesOf } from './clues.js';
import { isKnownProgram, ruleTemplate } from './commands.js';
import { patternSeeds } from './from-rules.js';
import { hookCommands } from './hook-commands.js';
import { mcpCalls, withTellingContents } from './hook-inputs.js';
import { literalPath, patternPaths } from './paths.js';
import { regexTemplates } from './regex.js';
import { mergeSeeds, NO_SEEDS, placeKey, type Seeds, type Subject, seedsFor } from './seeds.js';
import { inTurn, type Template } from './template.js';
import { builtInTools, COMMON_TOOLS, everydayCalls, mcpTool, mcpTools, questionInput } from './tools.js';
import { turnEndSeeds } from './turn-ends.js';

const MAX_PATHS = 40;
const MAX_NAMES = 8;
const MAX_JOINT = 100;
const FEW_JOINT = 20;
/** Up to this many hooks, their joint calls cost few runs. */
const FEW_HOOKS = 3;
const CALLS_FOR_ALL_HOOKS = 240;
const MIN_CALLS_PER_HOOK = 8;
/** How many of a hook's own commands and files meet every shape. */
const SHAPED = 2;

/** The tools for which some release starts a hook, or its author meant one to. */
function toolsOf({ matcher }: Hook, clues: readonly Clue[], setup: Setup): string[] {
  const mentioned = clues.map(({ text }) => text);
  const inClues = clues.filter(({ text }) => text.startsWith('mcp__')).map(({ template }) => template);
  const inMatcher = (matcher ?? '')
    .split(/, ?/)
    .flatMap(regexTemplates)
    .map(([first = '', ...rest]) => [first.trim(), ...rest])
    .filter(([first]) => first?.startsWith('mcp__'));
  const named = [...inMatcher, ...inClues].map((template) => mcpTool(template, setup));
  const releases = [OLDEST, NEWEST].map(behaviourOf);
  const selects = (tool: string): boolean => releases.some((release) => testMatcher(matcher, tool, release));
  const builtIn = builtInTools(setup).filter(selects);
  const isForAll = builtIn.length === builtInTools(setup).length;
  return [
    ...builtIn.filter((tool) => !isForAll || COMMON_TOOLS.includes(tool) || mentioned.includes(tool)),
    ...[...new Set([...named, ...mcpTools(setup)])].filter(selects).slice(0, MAX_NAMES),
  ];
}

const subjects = (kind: Subject['kind'], texts: readonly string[], shaped: number): Subject[] =>
  texts.map((text, i) => ({ kind, text, plainOnly: i >= shaped }));

function commandSeeds(scope: string | undefined, clues: readonly Clue[], setup: Setup): Seeds {
  const templates = (lists: readonly RuleList[]): Template[] =>
    setup.rules.flatMap(({ tool, list, content }) =>
      tool === 'Bash' && lists.includes(list) && content ? [ruleTemplate(content)] : [],
    );
  // Any allow rule shows what becomes of a hook's objection to an allowed command.
  const allows = templates(['allow'])
    .filter(({ length }) => length > 1)
    .slice(0, 2);
  const inScope = scope === undefined ? undefined : ruleTemplate(scope);
  const { own, guarded, others, words } = hookCommands(clues, inScope, templates(['deny', 'ask']), allows);
  const call = (command: string): Call => makeCall('Bash', command, setup.options);
  return {
    witnesses: inTurn([own, guarded]).map(call),
    variants: others.map(call),
    subjects: [...subjects('command', own, SHAPED), ...subjects('word', words, words.length)],
  };
}

function fileSeeds(tools: readonly string[], clues: readonly Clue[], scope: string[], setup: Setup): Seeds {
  const looksLikePath = ({ text, template }: Clue): boolean =>
    !template.join('').includes(' ') && !/^-|:\/\//.test(text) && (/[./]/.test(text) || /^[a-z]/.test(text));
  const named = clues
    .filter((clue) => looksLikePath(clue) && !isKnownProgram(clue.text))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MAX_PATHS)
    .map(({ template }) => literalPath(template, setup));
  // What the script tells by name may lie in a folder that a rule covers, and the other way round.
  const guards = setup.rules.filter(
    ({ tool, list, content }) => (tool === 'Read' || tool === 'Edit') && list !== 'allow' && content,
  );
  const guarded = guards.flatMap(({ content = '', root }) => patternPaths(content, root, setup).slice(0, 1));
  // Or it is an ending that the rule leaves open: `.env*` and `.example`.
  const endings = clues.flatMap(({ text }) => /^\.?(\w+)$/.exec(text)?.[1] ?? []).slice(0, MAX_NAMES);
  const ended = guards
    .filter(({ content = '' }) => /[^*/]\*$/.test(content))
    .flatMap(({ content = '', root }) =>
      endings.flatMap((ending) => patternPaths(content.replace(/\.?\*$/, `.${ending}`), root, setup).slice(0, 1)),
    )
    .slice(0, MAX_PATHS);
  const moved = (file: string, beside: string): string[] =>
    path.dirname(file) === setup.options.project ? [path.join(path.dirname(beside), path.basename(file))] : [];
  const crossed = [...scope, ...guarded]
    .flatMap((covered) => named.flatMap((file) => [...moved(file, covered), ...moved(covered, file)]))
    .slice(0, MAX_PATHS);
  const calls = (file: string): Call[] => tools.map((tool) => makeCall(tool, file, setup.options));
  return {
    witnesses: inTurn([named, ended]).flatMap(calls),
    variants: crossed.flatMap(calls),
    subjects: subjects('path', named, SHAPED),
  };
}

function namedCalls(tool: string, clues: readonly Clue[], setup: Setup): Call[] {
  const texts = clues.map(({ text }) => text);
  if (tool === 'AskUserQuestion')
    return texts.slice(0, MAX_NAMES).map((text) => ({ tool, input: questionInput(`Go on with ${text}?`) }));
  const names =
    tool === 'WebFetch'
      ? texts.flatMap((text) => /^(?:https?:\/\/)?\.?([\w-]+(?:\.[\w-]+)+\S*)$/.exec(text)?.[1] ?? [])
      : texts.filter((text) => /^[\w:-]+$/.test(text));
  return names
    .slice(0, MAX_NAMES)
    .map((name) => makeCall(tool, tool === 'WebFetch' ? `https://${name}` : name, setup.options));
}

function toolHookSeeds(hook: Hook, setup: Setup): Seeds {
  const allClues = cluesOf(hook, setup);
  const tools = toolsOf(hook, allClues, setup);
  const clues = allClues.filter(({ text }) => !/^(mcp__|MultiEdit$)/.test(text) && !builtInTools(setup).includes(text));
  const condition = hook.if === undefined ? undefined : parseRule(hook.if);
  const inScope = condition ? patternSeeds(condition, hook.root, setup) : NO_SEEDS;
  const scopeFiles = inScope.subjects?.filter(({ kind }) => kind === 'path').map(({ text }) => text) ?? [];
  const fileTools = tools.filter((tool) => ['Read', 'Edit', 'Write'].includes(tool));
  const [plainest, ...others] = [0, 1, 2, 3].map((i) => tools.flatMap((tool) => everydayCalls(tool, setup)[i] ?? []));
  const script = hookText(hook);
  const writes = [...(inScope.witnesses ?? []), ...(inScope.variants ?? []), ...(plainest ?? [])];
  const mcp = tools.find((tool) => tool.startsWith('mcp__'));
  // A hook that also sees commands and files has its words from those.
  const isForMcp = mcp !== undefined && (!tools.includes('Bash') || script.includes('mcp__'));
  return mergeSeeds([
    inScope,
    tools.includes('Bash')
      ? commandSeeds(condition?.tool === 'Bash' ? condition.content : undefined, clues, setup)
      : {},
    fileTools.length > 0 ? fileSeeds(fileTools, clues, scopeFiles, setup) : {},
    {
      witnesses: tools
        .filter((tool) => /^(WebFetch|Agent|Skill|AskUserQuestion)$/.test(tool))
        .flatMap((tool) => namedCalls(tool, clues, setup)),
    },
    { witnesses: plainest, variants: others.flat() },
    { variants: [...(isForMcp ? mcpCalls(mcp, clues, script) : []), ...withTellingContents(writes, clues, script)] },
  ]);
}

const seedsOf = (hook: Hook, setup: Setup): Partial<Seeds> =>
  isToolHook(hook) ? toolHookSeeds(hook, setup) : turnEndSeeds(hook, setup);

/** Commands that two hooks both answer: one hook's own, with a word that the other looks for anywhere. */
function jointCalls(each: readonly Seeds[], limit: number, setup: Setup): GeneratedCall[] {
  const calls: GeneratedCall[] = [];
  for (const [i, { witnesses, variants }] of each.entries()) {
    const words = each.slice(i + 1).flatMap(({ subjects }) => subjects.filter(({ kind }) => kind === 'word'));
    for (const { tool, input, madeFor = [] } of [...witnesses, ...variants])
      for (const { text, source } of tool === 'Bash' ? words : []) {
        if (calls.length === limit) return calls;
        const call = makeCall('Bash', `${input.command} ${text}`, setup.options);
        calls.push({ ...call, madeFor: source ? [...madeFor, placeKey(source)] : madeFor });
      }
  }
  return calls;
}

/** A hook's share of the calls: each tool keeps its first ones, and its plain ones before the others. */
function limited({ witnesses, variants, subjects }: Seeds, limit: number): Seeds {
  const calls = [...witnesses, ...variants];
  const tools = [...new Set(calls.map(({ tool }) => tool))];
  const byTool = tools.map((name) => calls.filter(({ tool }) => tool === name));
  const kept = new Set(inTurn(byTool).slice(0, Math.max(limit, tools.length)));
  const keptOf = (list: readonly GeneratedCall[]): GeneratedCall[] => list.filter((call) => kept.has(call));
  return {
    witnesses: keptOf(witnesses),
    variants: keptOf(variants),
    subjects: subjects.filter(({ kind, plainOnly }) => kind === 'word' || !plainOnly),
  };
}

/** Each call of a hook costs a run of it. Unless `strict`, the hooks share a fixed number. */
export function hookSeeds(setup: Setup, strict = false): Seeds {
  const whole = setup.hooks.map((hook) => seedsFor(hook, seedsOf(hook, setup), hook.owner));
  const sharing = whole.filter(({ witnesses }) => witnesses.length > 0).length;
  const limit = Math.max(MIN_CALLS_PER_HOOK, Math.floor(CALLS_FOR_ALL_HOOKS / sharing));
  const each = strict ? whole : whole.map((seeds) => limited(seeds, limit));
  return mergeSeeds([
    ...each,
    { variants: jointCalls(each, strict || sharing <= FEW_HOOKS ? MAX_JOINT : FEW_JOINT, setup) },
  ]);
}
