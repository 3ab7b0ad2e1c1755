// A small language for what JSON must look like. Unlike a schema library's, its checks can depend on the release, and
// each fault keeps its line.
import type { ChangeId } from '../versions/behaviour.js';
import { type Fault, faultSince, faultUntil } from './faults.js';
import { isObject, itemsOf, membersOf, type Node, treeOf } from './tree.js';

type Check = (node: Node) => Fault[];

/** A member whose name ends in `!` is required. Members that are not named are accepted. */
interface Members {
  readonly [name: string]: Schema;
}

/** A JSON type, the strings allowed, an object's members, or a check of its own. */
export type Schema = 'string' | 'number' | 'boolean' | readonly string[] | Members | Check;

const TYPE_IN_WORDS = { string: 'a string', number: 'a number', boolean: 'true or false' };

function mustBe(expected: string, at: Node): Fault[] {
  const [holder, last] = [at.origin.path.at(-2), at.origin.path.at(-1)];
  if (last === undefined) return [{ at, reason: `the file must be ${expected}` }];
  return [{ at, reason: `${typeof last === 'string' ? `"${last}"` : `an item of "${holder}"`} must be ${expected}` }];
}

function memberFaults(node: Node, members: Members): Fault[] {
  if (!isObject(node.value)) return mustBe('an object', node);
  return Object.entries(members).flatMap(([written, schema]) => {
    const name = written.replace('!', '');
    const member = node.children.get(name);
    if (member) return faultsIn(member, schema);
    return name === written ? [] : [{ at: node, reason: `"${name}" is missing` }];
  });
}

export function faultsIn(node: Node, schema: Schema): Fault[] {
  if (typeof schema === 'function') return schema(node);
  if (typeof schema === 'string') return typeof node.value === schema ? [] : mustBe(TYPE_IN_WORDS[schema], node);
  if (!Array.isArray(schema)) return memberFaults(node, schema as Members);
  return schema.includes(node.value) ? [] : mustBe(schema.map((text) => `"${text}"`).join(' or '), node);
}

/** The first way in which data that comes from no file departs from a schema, in words. */
export const findProblem = (value: unknown, schema: Schema, name = 'output'): string | undefined =>
  faultsIn(treeOf(value, { scope: 'cli', file: name, line: 1, path: [name] }), schema)[0]?.reason;

export const valueThat =
  (expected: string, fits: (value: unknown) => boolean): Check =>
  (node) =>
    fits(node.value) ? [] : mustBe(expected, node);

export const numberThat = (expected: string, fits: (value: number) => boolean): Check =>
  valueThat(expected, (value) => typeof value === 'number' && fits(value));

export const anything: Check = () => [];
export const anyList = valueThat('a list', Array.isArray);
export const url = valueThat('a URL', (value) => typeof value === 'string' && URL.canParse(value));

export const listOf =
  (item: Schema): Check =>
  (node) => [...anyList(node), ...itemsOf(node).flatMap((child) => faultsIn(child, item))];

export const recordOf =
  (member: Schema): Check =>
  (node) => [...faultsIn(node, {}), ...membersOf(node).flatMap(([, child]) => faultsIn(child, member))];

/** The schema that a value calls for. */
export const depending =
  (choose: (node: Node) => Schema): Check =>
  (node) =>
    faultsIn(node, choose(node));

/** Checked by the releases that have the change. */
export const since =
  (change: ChangeId, schema: Schema): Check =>
  (node) =>
    faultsIn(node, schema).map((fault) => faultSince(change, fault));

/** Checked by the releases that lack the change. */
export const until =
  (change: ChangeId, schema: Schema): Check =>
  (node) =>
    faultsIn(node, schema).map((fault) => faultUntil(change, fault));

/** The second is tried only on what fits the first. */
export const both =
  (first: Schema, second: Schema): Check =>
  (node) => {
    const faults = faultsIn(node, first);
    return faults.length > 0 ? faults : faultsIn(node, second);
  };

/** A schema that one change widened. */
export const widened = (change: ChangeId, before: Schema, after: Schema): Check => both(after, until(change, before));
