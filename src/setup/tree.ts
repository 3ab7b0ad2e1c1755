import type { Scope } from '../model/source.js';
import type { Origin, Setting } from './types.js';

/** A value in a file, with where it is written. */
export interface Node {
  readonly value: unknown;
  readonly origin: Origin;
  /** The members of an object or the items of a list. */
  readonly children: ReadonlyMap<string | number, Node>;
}

export interface ParsedFile {
  /** As much as could be read, so that what a syntax error loses can be named. */
  readonly tree: Node;
  /** The first error of syntax. */
  readonly error?: { readonly line: number; readonly reason: string };
}

/** Deeper values get no origin of their own, so that memory grows with a file's size alone. */
export const MAX_PATH_LENGTH = 10;

export const isObject = (value: unknown): value is Readonly<Record<string, unknown>> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const nodeAt = (node: Node | undefined, ...path: readonly string[]): Node | undefined =>
  path.reduce((parent, key) => parent?.children.get(key), node);

/** None unless the node is a list. */
export const itemsOf = (node: Node | undefined): Node[] =>
  Array.isArray(node?.value) ? [...node.children.values()] : [];

/** None unless the node is an object. */
export const membersOf = (node: Node | undefined): [string, Node][] =>
  isObject(node?.value) ? [...(node.children as ReadonlyMap<string, Node>)] : [];

export function textAt(node: Node | undefined, ...path: readonly string[]): string | undefined {
  const value = nodeAt(node, ...path)?.value;
  return typeof value === 'string' ? value : undefined;
}

const settings = new WeakMap<Node, Setting>();

/** The same object each time, so that one entry can be recognised on several releases. */
export function asSetting(node: Node): Setting {
  const { value, origin } = node;
  const setting = settings.get(node) ?? { kind: 'setting', key: origin.path.join('.'), value, origin };
  settings.set(node, setting);
  return setting;
}

/** A node and all that is inside it. */
export const descendantsOf = (node: Node): Node[] => [node, ...[...node.children.values()].flatMap(descendantsOf)];

/** A tree without some of its nodes, or with others in their place. */
export function pruned(node: Node, removed: ReadonlyMap<Node, Node | undefined>): Node {
  const children = [...node.children].flatMap(([key, child]) => {
    const kept = removed.has(child) ? removed.get(child) : pruned(child, removed);
    return kept ? [[key, kept] as const] : [];
  });
  const isSame =
    children.length === node.children.size && children.every(([key, kept]) => kept === node.children.get(key));
  return isSame ? node : branch(Array.isArray(node.value), children, node.origin);
}

export function branch(isList: boolean, children: readonly (readonly [string | number, Node])[], origin: Origin): Node {
  const values = children.map(([key, child]) => [key, child.value] as const);
  return {
    value: isList ? values.map(([, value]) => value) : Object.fromEntries(values),
    origin,
    children: new Map(children),
  };
}

/** The tree of plain data, all of which has one line. */
export function treeOf(value: unknown, origin: Origin): Node {
  const members = Array.isArray(value) ? [...value.entries()] : Object.entries(isObject(value) ? value : {});
  const children = members
    .filter(([, member]) => member !== undefined && origin.path.length < MAX_PATH_LENGTH)
    .map(([key, member]) => [key, treeOf(member, { ...origin, path: [...origin.path, key] })] as const);
  return { value, origin, children: new Map(children) };
}

/** The tree of a file that sets nothing. */
export const emptyTree = (scope: Scope, file: string): Node => branch(false, [], { scope, file, line: 1, path: [] });

/** The member of plain data that some keys lead to. */
export const valueAt = (data: unknown, ...keys: readonly string[]): unknown =>
  keys.reduce((parent, key) => (isObject(parent) && Object.hasOwn(parent, key) ? parent[key] : undefined), data);

/** For a key that takes one value or several. */
export const asList = (data: unknown): unknown[] => (data === undefined ? [] : [data].flat());

export const keysOf = (data: unknown): string[] => (isObject(data) ? Object.keys(data) : []);

/** `String` would throw on an object with a member named toString. */
export const asText = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));
