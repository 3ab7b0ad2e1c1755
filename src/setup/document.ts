import type { Scope } from '../model/source.js';
import type { Files } from '../support/files.js';
import type { ChangeId } from '../versions/behaviour.js';
import { type Fault, faultUntil, syntaxFault } from './faults.js';
import { hookFaults, misplacedGuards } from './hook-faults.js';
import { readHooks } from './hooks.js';
import { parseJson } from './json.js';
import type { ManagedSource } from './managed-sources.js';
import type { Plugin } from './plugins.js';
import { parseOnce } from './reading.js';
import { readRules } from './rules.js';
import { settingsFaults } from './settings-schema.js';
import { type Node, nodeAt, type ParsedFile } from './tree.js';
import type { Hook, Rule, SetupOptions } from './types.js';

/** A file or flag that supplies settings, rules or hooks, as read for every release. */
export interface Document {
  readonly scope: Scope;
  readonly file: string;
  readonly tree: Node;
  readonly rules: readonly Rule[];
  readonly hooks: readonly Hook[];
  readonly faults: readonly Fault[];
  readonly managedSource?: ManagedSource;
  readonly plugin?: Plugin;
  /** Set for a skill, an agent or a plugin that comes with the project. */
  readonly inRepository?: boolean;
}

/** Where a settings file is. `root` anchors its `/path` rules. */
export interface Place extends Pick<Document, 'scope' | 'file' | 'managedSource'> {
  readonly root: string;
}

export const withFaults = (document: Document, faults: readonly Fault[]): Document => ({
  ...document,
  faults: [...faults, ...document.faults],
});

/** For a file in a place where only the releases with a change look. */
export const readSince =
  (change: ChangeId) =>
  (document: Document): Document =>
    withFaults(document, [
      faultUntil(change, { at: document.tree, reason: 'this release does not look for it there' }),
    ]);

/** The faults of a plugin's or a frontmatter's hooks, of which none is skipped alone without the change. */
export function extensionFaults({ tree, error }: ParsedFile, change: ChangeId): Fault[] {
  if (error) return [syntaxFault(tree, error)];
  const events = nodeAt(tree, 'hooks');
  return (events ? hookFaults(events) : []).map((fault) => ({ ...fault, skipped: fault.skipped && change }));
}

type Parsed = Pick<Document, 'tree' | 'rules' | 'faults'>;

function parseSettings(text: string, { scope, file, root }: Place): Parsed {
  const { tree, error } = parseJson(text, scope, file);
  const { rules, faults } = readRules(tree, root);
  if (error) return { tree, rules, faults: [syntaxFault(tree, error)] };
  const events = nodeAt(tree, 'hooks');
  return {
    tree,
    rules,
    faults: [...settingsFaults(tree), ...(events ? hookFaults(events) : []), ...misplacedGuards(tree), ...faults],
  };
}

const parsedSettings = parseOnce<Parsed>();

export function settingsDocument(text: string, place: Place, options: SetupOptions, files: Files): Document {
  const { scope, file, root, managedSource } = place;
  const parsed = parsedSettings(`${scope}\0${file}\0${root}`, text, () => parseSettings(text, place));
  return {
    scope,
    file,
    managedSource,
    ...parsed,
    hooks: readHooks(nodeAt(parsed.tree, 'hooks'), { root }, options, files),
  };
}
