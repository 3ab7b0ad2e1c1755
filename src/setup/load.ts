import type { Behaviour, ChangeId } from '../versions/behaviour.js';
import type { Document } from './document.js';
import type { Fault } from './faults.js';
import { asSetting, descendantsOf, type Node, pruned } from './tree.js';
import type { Dropped } from './types.js';

/** A fault, and the part of its file that a release gives up over it. */
interface Loss extends Pick<Dropped, 'change'> {
  readonly fault: Fault;
  readonly part: Node;
  /** What takes its place. */
  readonly standIn?: Node;
}

/** From a change on, a managed lock that holds a wrong value is taken as set. */
const FAIL_CLOSED = new Map<string, { readonly change: ChangeId; readonly value: unknown }>([
  ['allowManagedHooksOnly', { change: 'mistyped-hook-lock-applies', value: true }],
  ['allowManagedPermissionRulesOnly', { change: 'mistyped-managed-lock-applies', value: true }],
  ['permissions.disableBypassPermissionsMode', { change: 'mistyped-managed-lock-applies', value: 'disable' }],
  ['sandbox.enabled', { change: 'managed-sandbox-survives-invalid-value', value: true }],
  ['sandbox.allowUnsandboxedCommands', { change: 'managed-sandbox-survives-invalid-value', value: false }],
]);

/** Managed settings lose the value at fault, or the top-level key that holds it, where other files are void. */
function managedLoss({ tree, managedSource }: Document, fault: Fault, behaviour: Behaviour): Loss {
  const [key, inner] = fault.at.origin.path;
  const block = key === undefined ? undefined : tree.children.get(key);
  if (!block) return { fault, part: tree };
  // The copy of server-managed settings was checked when it was fetched, and no release gives it up.
  if (managedSource !== 'server' && !behaviour.has('managed-survives-invalid-value'))
    return { fault, part: tree, change: 'managed-survives-invalid-value' };
  const lock = FAIL_CLOSED.get(fault.at.origin.path.join('.'));
  if (lock && behaviour.has(lock.change))
    return { fault, part: fault.at, standIn: { ...fault.at, value: lock.value }, change: lock.change };
  const value = (key === 'permissions' || key === 'sandbox') && inner !== undefined && block.children.get(inner);
  if (!value) return { fault, part: block };
  const change =
    key === 'sandbox' ? 'managed-sandbox-survives-invalid-value' : 'managed-permissions-survive-invalid-value';
  return { fault, part: behaviour.has(change) ? value : block, change };
}

function lossOf(document: Document, fault: Fault, behaviour: Behaviour): Loss {
  const { at, skipped } = fault;
  if (skipped === true) return { fault, part: at };
  if (skipped && behaviour.has(skipped)) return { fault, part: at };
  if (document.scope === 'managed') return managedLoss(document, fault, behaviour);
  return { fault, part: document.tree, change: skipped };
}

/** What a release keeps of a file, if anything, and what it drops. */
export function loadDocument(document: Document, behaviour: Behaviour): { kept?: Document; dropped: Dropped[] } {
  const losses = document.faults
    .filter((fault) => fault.applies?.(behaviour) ?? true)
    .map((fault) => lossOf(document, fault, behaviour));
  if (losses.length === 0) return { kept: document, dropped: [] };

  const entries = [...document.rules, ...document.hooks];
  const byOrigin = new Map(entries.map((entry) => [entry.origin, entry]));
  const inParts = new Map<Node, Dropped['lost']>([[document.tree, entries]]);
  const dropped = losses.map(({ fault, part, change, standIn }): Dropped => {
    const lost = inParts.get(part) ?? descendantsOf(part).flatMap(({ origin }) => byOrigin.get(origin) ?? []);
    inParts.set(part, lost);
    return {
      entry: byOrigin.get(fault.at.origin) ?? asSetting(fault.at),
      extent: part === document.tree ? 'file' : 'entry',
      reason: standIn ? `${fault.reason}; it is taken as ${JSON.stringify(standIn.value)}` : fault.reason,
      change: fault.change ?? change,
      softenedBy: change,
      lost,
    };
  });
  const fatal = dropped.filter(({ extent }) => extent === 'file');
  if (fatal.length > 0) return { dropped: [...fatal, ...dropped.filter(({ extent }) => extent === 'entry')] };

  const parts = new Map(losses.map(({ part, standIn }) => [part, standIn]));
  const lost = new Set([...parts.keys()].flatMap((part) => inParts.get(part) ?? []));
  const kept = {
    ...document,
    tree: pruned(document.tree, parts),
    rules: document.rules.filter((rule) => !lost.has(rule)),
    hooks: document.hooks.filter((hook) => !lost.has(hook)),
  };
  return { kept, dropped };
}
