// Settings that turn off the rules or hooks of other files.
import type { Behaviour, ChangeId } from '../versions/behaviour.js';
import type { Document } from './document.js';
import { mergedSetting, nodesFor } from './merge.js';
import { asSetting, valueAt } from './tree.js';
import type { Dropped, Setting } from './types.js';

interface Switch {
  readonly setting: Setting | undefined;
  readonly turnsOff: 'rules' | 'hooks';
  /** False for a file that it leaves alone; else true, or the change that this depends on. */
  covers(document: Document): boolean | ChangeId;
}

/** Of the values of `strictPluginOnlyCustomization`, the one that leaves a kind of extension to plugins and policy. */
export const pluginsOnlyLock = (kind: 'hooks' | 'mcp', settings: readonly Setting[]): Setting | undefined =>
  settings.findLast(
    ({ origin, value }) => origin.scope === 'managed' && (Array.isArray(value) ? value.includes(kind) : value === true),
  );

function switchesIn(settings: readonly Document[], behaviour: Behaviour): Switch[] {
  const trees = settings.map(({ tree }) => tree);
  const managedTrees = trees.filter(({ origin }) => origin.scope === 'managed');
  const managed = (key: string): Setting | undefined => mergedSetting(managedTrees, key);
  const isForced = ({ plugin }: Document): boolean =>
    plugin !== undefined && valueAt(managed('enabledPlugins')?.value, plugin.id) === true;
  const isUnmanaged = (document: Document): boolean | ChangeId =>
    isForced(document)
      ? !behaviour.has('managed-plugin-hooks-always-run') && 'managed-plugin-hooks-always-run'
      : document.scope !== 'managed';
  const isUnmanagedRule = ({ scope, file }: Document): boolean | ChangeId =>
    file === '--allowedTools'
      ? behaviour.has('managed-rules-exclude-allowed-tools') && 'managed-rules-exclude-allowed-tools'
      : scope !== 'managed' && file !== '--disallowedTools';
  const pluginsOnly = pluginsOnlyLock('hooks', nodesFor(trees, 'strictPluginOnlyCustomization').map(asSetting));
  return [
    { setting: managed('allowManagedPermissionRulesOnly'), turnsOff: 'rules', covers: isUnmanagedRule },
    { setting: managed('disableAllHooks'), turnsOff: 'hooks', covers: () => true },
    { setting: managed('allowManagedHooksOnly'), turnsOff: 'hooks', covers: isUnmanaged },
    { setting: mergedSetting(trees, 'disableAllHooks'), turnsOff: 'hooks', covers: isUnmanaged },
    {
      setting: pluginsOnly && { ...pluginsOnly, value: true },
      turnsOff: 'hooks',
      covers: ({ scope, plugin }) =>
        scope !== 'managed' && !plugin && behaviour.has('plugin-only-customization') && 'plugin-only-customization',
    },
  ];
}

/** The documents without what is turned off. `settings` are those among them that are settings. */
export function applySwitches(
  documents: readonly Document[],
  settings: readonly Document[],
  behaviour: Behaviour,
): { kept: Document[]; dropped: Dropped[] } {
  const switches = switchesIn(settings, behaviour).filter(({ setting }) => setting?.value === true);
  const dropped: Dropped[] = [];
  function keep<K extends Switch['turnsOff']>(document: Document, kind: K): Document[K] | [] {
    const lost = document[kind];
    for (const { setting, turnsOff, covers } of lost.length > 0 ? switches : []) {
      const why = turnsOff === kind && covers(document);
      if (!why || !setting) continue;
      const reason = `"${setting.key}" turns off the ${kind} in ${document.scope} scope`;
      dropped.push({ entry: setting, extent: 'entry', reason, change: why === true ? undefined : why, lost });
      return [];
    }
    return lost;
  }
  const kept = documents.map((document) => ({
    ...document,
    rules: keep(document, 'rules'),
    hooks: keep(document, 'hooks'),
  }));
  return { kept, dropped };
}
