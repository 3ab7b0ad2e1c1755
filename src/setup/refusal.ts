// The setups under which a release refuses to start.
import type { Behaviour, ChangeId } from '../versions/behaviour.js';
import { compareReleases, RELEASES } from '../versions/releases.js';
import type { Document } from './document.js';
import { loadDocument } from './load.js';
import { mergedSetting } from './merge.js';
import { type Node, nodeAt } from './tree.js';
import type { Dropped } from './types.js';

const VERSION_GATE = 'required-version-gates-start';
const VERSION = /^(?:0|[1-9]\d{0,8})(?:\.(?:0|[1-9]\d{0,8})){2}$/;

/** The change with which losing this whole file stops a release from starting. */
function stopsStart({ scope, managedSource, faults, tree }: Document): ChangeId | undefined {
  if ((managedSource === 'folder' || managedSource === 'device') && faults.some(({ isSyntax }) => isSyntax))
    return 'broken-managed-file-stops-start';
  const setsSandbox = scope === 'cli' && faults.length > 0 && nodeAt(tree, 'sandbox', 'enabled')?.value;
  return setsSandbox ? 'invalid-sandbox-flag-stops-start' : undefined;
}

export function refusalOverFile(settings: readonly Document[], behaviour: Behaviour): Dropped | undefined {
  for (const document of settings) {
    const change = stopsStart(document);
    const [dropped] = change && behaviour.has(change) ? loadDocument(document, behaviour).dropped : [];
    if (dropped?.extent === 'file') return { ...dropped, change };
  }
  return undefined;
}

/** The managed bound that keeps a release from starting. One that is not a version is ignored. */
export function refusalOverVersion(trees: readonly Node[], behaviour: Behaviour): Dropped | undefined {
  const managed = trees.filter(({ origin }) => origin.scope === 'managed');
  function reachesFirst(fits: (release: string) => boolean): boolean {
    const position = RELEASES.findIndex(fits);
    return position >= 0 && behaviour.reaches(position, VERSION_GATE);
  }
  function refusal(key: string, reason: string, isOutside: (bound: string) => boolean): Dropped | undefined {
    const entry = mergedSetting(managed, key);
    if (typeof entry?.value !== 'string' || !VERSION.test(entry.value)) return undefined;
    const refuses = behaviour.has(VERSION_GATE) && isOutside(entry.value);
    return refuses ? { entry, extent: 'entry', reason, change: VERSION_GATE, lost: [] } : undefined;
  }
  const isBelow = (minimum: string): boolean => !reachesFirst((release) => compareReleases(release, minimum) >= 0);
  const isAbove = (maximum: string): boolean => reachesFirst((release) => compareReleases(release, maximum) > 0);
  return (
    refusal('requiredMinimumVersion', 'a minimum version that this release is below', isBelow) ??
    refusal('requiredMaximumVersion', 'a maximum version that this release is above', isAbove)
  );
}
