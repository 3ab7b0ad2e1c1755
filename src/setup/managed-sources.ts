// An organisation can deliver managed settings in several ways. A release takes the first that says anything.
import type { Behaviour, ChangeId } from '../versions/behaviour.js';
import type { Document } from './document.js';
import { asSetting, branch, keysOf, membersOf, type Node, textAt } from './tree.js';
import type { Dropped } from './types.js';

/** Highest first, each as a report names it. */
const NAMES = {
  server: 'server-managed settings',
  device: "the device's policy",
  folder: 'the managed settings files',
  'user-registry': "the user's registry",
};

export type ManagedSource = keyof typeof NAMES;

const SOURCES = Object.keys(NAMES) as ManagedSource[];
const MERGE_KEY = 'managedSourcesBehavior';
const NOT_POLICY = ['wslInheritsWindowsSettings', MERGE_KEY];

/** The keys that an administrator's source supplies even when it is outranked, and the change from which it does. */
const ALWAYS_READ = new Map<string, ChangeId>([
  ['env', 'managed-env-merges'],
  ['deniedMcpServers', 'outranked-policy-denies-servers'],
]);

const policyKeys = ({ tree }: Document): string[] => keysOf(tree.value).filter((key) => !NOT_POLICY.includes(key));

const holdsOnlySchema = (document: Document): boolean => policyKeys(document).join() === '$schema';

const withKeys = (tree: Node, keeps: (key: string) => boolean): Node =>
  branch(
    false,
    membersOf(tree).filter(([key]) => keeps(key)),
    tree.origin,
  );

/** The settings that are left once the managed sources are ranked. `settings` are in rising precedence. */
export function selectManaged(
  settings: readonly Document[],
  behaviour: Behaviour,
): { kept: readonly Document[]; dropped: Dropped[] } {
  const managed = settings.filter(({ managedSource }) => managedSource).toReversed();
  if (managed.length < 2) return { kept: settings, dropped: [] };
  const holdsPolicy = (document: Document): boolean =>
    holdsOnlySchema(document) ? !behaviour.has('schema-key-is-no-policy') : policyKeys(document).length > 0;
  const first = managed.find(holdsPolicy);
  const chosen = first?.managedSource;
  const isOutranked = ({ managedSource }: Document): boolean =>
    !!managedSource && !!chosen && SOURCES.indexOf(managedSource) > SOURCES.indexOf(chosen);
  if (!first || !chosen || !managed.some(isOutranked)) return { kept: settings, dropped: [] };

  const deciding = managed.find((document) => holdsPolicy(document) || document.tree.children.has(MERGE_KEY));
  const merging = textAt(deciding?.tree, MERGE_KEY) === 'merge' ? 'managed-sources-may-merge' : undefined;
  const change = holdsOnlySchema(first) ? 'schema-key-is-no-policy' : merging;
  const dropped: Dropped[] = [];
  const kept = settings.map((document) => {
    if (!isOutranked(document)) return document;
    const { tree, rules, hooks, managedSource } = document;
    const isAdministrators = managedSource !== 'user-registry';
    if (isAdministrators && merging && behaviour.has(merging)) return document;
    const isStillRead = (key: string): boolean => {
      const since = ALWAYS_READ.get(key);
      return isAdministrators && since !== undefined && behaviour.has(since);
    };
    const reason = `it is outranked by ${NAMES[chosen]}`;
    dropped.push({ entry: asSetting(tree), extent: 'file', reason, change, lost: [...rules, ...hooks] });
    return { ...document, tree: withKeys(tree, isStillRead), rules: [], hooks: [] };
  });
  return { kept, dropped };
}
