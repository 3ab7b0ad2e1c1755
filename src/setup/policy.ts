import type { RuleList } from '../model/source.js';
import { cached } from '../support/memo.js';
import type { Behaviour } from '../versions/behaviour.js';
import type { Document } from './document.js';
import { loadDocument } from './load.js';
import { resolveWritten } from './locations.js';
import { selectManaged } from './managed-sources.js';
import { mergedSetting, nodesFor } from './merge.js';
import { isEnabled } from './plugins.js';
import { refusalOverFile, refusalOverVersion } from './refusal.js';
import { applySwitches } from './switches.js';
import { asText, emptyTree, itemsOf, keysOf, type Node } from './tree.js';
import type { Dropped, Policy, Rule, Setting, SetupOptions } from './types.js';

/** Everything that was read, with settings in rising precedence. */
export interface Sources {
  readonly settings: readonly Document[];
  /** Plugins, skills and agents. */
  readonly extensions: readonly Document[];
}

function directoriesIn(trees: readonly Node[], options: SetupOptions): Setting<string>[] {
  const key = 'permissions.additionalDirectories';
  const flagged = (options.addDirs ?? []).map((value) => ({ ...emptyTree('cli', '--add-dir'), value }));
  return [...nodesFor(trees, key).flatMap(itemsOf), ...flagged].map(({ value, origin }) => ({
    kind: 'setting',
    key,
    value: resolveWritten(String(value), options),
    origin,
  }));
}

/** Loads and merges a setup as one release does. */
export function loadPolicy(sources: Sources, options: SetupOptions, behaviour: Behaviour): Policy {
  const drops: Dropped[][] = [];
  function load(document: Document): Document | [] {
    const { kept, dropped } = loadDocument(document, behaviour);
    drops.push(dropped);
    return kept ?? [];
  }

  const { kept: settings, dropped: outranked } = selectManaged(sources.settings.flatMap(load), behaviour);
  const trees = settings.map(({ tree }) => tree);
  const setting = cached((key) => mergedSetting(trees, key));

  const extensions = sources.extensions
    .filter(({ plugin }) => !plugin || isEnabled(plugin, setting('enabledPlugins')?.value, behaviour))
    .flatMap(load);
  const { kept, dropped } = applySwitches([...settings.toReversed(), ...extensions], settings, behaviour);
  const rulesOf = (list: RuleList): Rule[] => kept.flatMap(({ rules }) => rules.filter((rule) => rule.list === list));
  return {
    rules: { allow: rulesOf('allow'), ask: rulesOf('ask'), deny: rulesOf('deny') },
    hooks: kept.flatMap(({ hooks }) => hooks),
    keys: [...new Set(trees.flatMap(({ value }) => keysOf(value)))],
    setting,
    settingInEachScope: (key) => trees.flatMap((tree) => mergedSetting([tree], key) ?? []),
    additionalDirectories: directoriesIn(trees, options),
    env: Object.fromEntries(Object.entries(setting('env')?.value ?? {}).map(([name, value]) => [name, asText(value)])),
    dropped: [...drops.flat(), ...outranked, ...dropped],
    refusal: refusalOverFile(sources.settings, behaviour) ?? refusalOverVersion(trees, behaviour),
  };
}
