import { hookText } from '../../setup/hook-scripts.js';
import type { Hook, Setup } from '../../setup/types.js';
import { uniqueBy } from '../../support/groups.js';
import { maskSecrets, mixedWordsIn } from '../../support/secrets/mask.js';
import { type Script, scriptsAndHelpers } from './helpers.js';
import { type Literal, literalsIn } from './literals.js';
import { regexTemplates } from './regex.js';
import type { Template } from './template.js';

/** Something that a hook looks for in a call. */
export interface Clue {
  readonly template: Template;
  /** The template without its gaps. */
  readonly text: string;
  readonly line: number;
  /** Its place among the texts that one pattern matches. */
  readonly rank: number;
}

const MAX_CLUES = 300;

/** Words of the hook protocol and of scripting, which say nothing about a call. */
const BOILERPLATE =
  /^(\.?tool_(input|name)\b.*|\.?(command|file_path|cwd|hook\w*|permission\w*|decision|behavior|reason|message)|allow|deny|ask|defer|block|approve|true|false|null|utf-?8|data|end|string|__main__|use strict|node:.*|\/dev\/(null|stdin)|(Pre|Post)ToolUse|PermissionRequest|[A-Z]+(_[A-Z]+)+|ERROR|BLOCKED)$/;
const PROSE = /^[A-Z][a-z]+:? |^[A-Z]+: |\b(is|are|not|the|be|to|you|your|for|use|of|by|and|no|on|with) \w|[^ -~]/;
const CODE = /\$\\?[({]|\$(?!HOME)[A-Za-z_]|%[sYd]|\{\w+\}|\w\(|[{}"]/;

const isTelling = (text: string): boolean =>
  /\w.|.\w/.test(text) && text.length < 120 && ![BOILERPLATE, PROSE, CODE].some((noise) => noise.test(text));

function literalsOf(hook: Hook, scripts: readonly Script[]): Literal[] {
  return [
    ...literalsIn(hook.command),
    ...literalsIn((hook.args ?? []).map((argument) => JSON.stringify(argument)).join('\n')),
    ...scripts.flatMap(({ path, text }) => literalsIn(text, /\.(ya?ml|txt|conf|list)$/.test(path))),
  ];
}

/** Without the JSON around a call's argument, and what precedes a command in a chain. */
function argumentIn(pieces: Template): Template {
  const text = pieces.join('\n');
  const value = /"(?:command|file_path|url)"\s*:\s*"([^"]*)/.exec(text)?.[1] ?? text.replace(/^([^"]*)"\n?$/, '$1');
  return value.replace(/^[\s;&|(`]+/, '').split('\n');
}

/** A token that the hook holds is no pattern, and would reach the report without the name that marks it. */
const isSecretIn = (source: string, text: string): boolean =>
  mixedWordsIn(text).some((word) =>
    source.split('\n').some((line) => line.includes(word) && !maskSecrets(line).includes(word)),
  );

/** What a hook's command line and scripts look for, in the order written. */
export function cluesOf(hook: Hook, setup: Setup): Clue[] {
  if (hook.type !== 'command') return [];
  const scripts = scriptsAndHelpers(hook, setup);
  const whole = hookText({ ...hook, scripts });
  const clues = uniqueBy(literalsOf(hook, scripts), ({ source }) => source)
    .slice(0, MAX_CLUES * 4)
    .flatMap(({ source, line }) =>
      regexTemplates(source).map((pieces, rank) => {
        const template = argumentIn(pieces);
        return { template, text: template.join(' ').trim(), line, rank };
      }),
    );
  return uniqueBy(
    clues.filter(({ text }) => isTelling(text) && !isSecretIn(whole, text)),
    ({ template }) => template.join('*'),
  ).slice(0, MAX_CLUES);
}
