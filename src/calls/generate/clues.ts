import path from 'node:path';
import { hookText } from '../../setup/hook-scripts.js';
import type { Hook, Setup } from '../../setup/types.js';
import { maskSecrets, randomWordsIn } from '../../support/secrets/mask.js';
import { type Literal, literalsIn } from './literals.js';
import { regexTemplates } from './regex.js';
import { type Template, uniqueBy } from './template.js';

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
const MAX_NEIGHBOURS = 6;

/** Words of the hook protocol and of scripting, which say nothing about a call. */
const BOILERPLATE =
  /^(\.?tool_(input|name)\b.*|\.?(command|file_path|cwd|hook\w*|permission\w*|decision|behavior|reason|message)|allow|deny|ask|defer|block|approve|true|false|null|utf-?8|data|end|string|__main__|use strict|node:.*|\/dev\/(null|stdin)|(Pre|Post)ToolUse|PermissionRequest|[A-Z]+(_[A-Z]+)+|ERROR|BLOCKED)$/;
const PROSE = /^[A-Z][a-z]+:? |^[A-Z]+: |\b(is|are|not|the|be|to|you|your|for|use|of|by|and|no|on|with) \w|[^ -~]/;
const CODE = /\$\\?[({]|\$(?!HOME)[A-Za-z_]|%[sYd]|\{\w+\}|\w\(|[{}"]/;

const isTelling = (text: string): boolean =>
  /\w.|.\w/.test(text) && text.length < 120 && ![BOILERPLATE, PROSE, CODE].some((noise) => noise.test(text));

/** The helpers and pattern lists beside a script that it mentions by name. */
function neighbours(script: string, text: string, { files, options }: Setup): { path: string; text: string }[] {
  const folder = path.dirname(script);
  if (folder === options.project || folder === options.home) return [];
  return ['.', 'lib']
    .flatMap((inside) => files.list(path.join(folder, inside)).map((name) => path.join(folder, inside, name)))
    .filter((file) => {
      const { name, base, ext } = path.parse(file);
      const isImported =
        /^\.(py|[cm]?[jt]s)$/.test(ext) &&
        [`import ${name}`, `from ${name} `, `/${name}`].some((use) => text.includes(use));
      const isNamed = /^\.(sh|bash|jq|json|ya?ml|toml|txt|conf|list)$/.test(ext) && text.includes(base);
      return file !== script && (isImported || isNamed) && !base.startsWith('settings');
    })
    .slice(0, MAX_NEIGHBOURS)
    .flatMap((file) => {
      try {
        return { path: file, text: files.read(file) ?? '' };
      } catch {
        return []; // The hook's own run shows what an unreadable file does to it.
      }
    });
}

function literalsOf(hook: Hook, setup: Setup): Literal[] {
  const scripts = hook.scripts.flatMap(({ path, text }) =>
    text ? [{ path, text }, ...neighbours(path, text, setup)] : [],
  );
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
const isSecretOf = (hook: Hook, text: string): boolean =>
  randomWordsIn(text).some((word) =>
    hookText(hook)
      .split('\n')
      .some((line) => line.includes(word) && !maskSecrets(line).includes(word)),
  );

/** What a hook's command line and scripts look for, in the order written. */
export function cluesOf(hook: Hook, setup: Setup): Clue[] {
  if (hook.type !== 'command') return [];
  const clues = uniqueBy(literalsOf(hook, setup), ({ source }) => source)
    .slice(0, MAX_CLUES * 4)
    .flatMap(({ source, line }) =>
      regexTemplates(source).map((pieces, rank) => {
        const template = argumentIn(pieces);
        return { template, text: template.join(' ').trim(), line, rank };
      }),
    );
  return uniqueBy(
    clues.filter(({ text }) => isTelling(text) && !isSecretOf(hook, text)),
    ({ template }) => template.join('*'),
  ).slice(0, MAX_CLUES);
}
