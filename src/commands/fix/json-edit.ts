// Edits to a JSON text that leave every other byte as it is. jsonc-parser's own would reformat the lines around.

import { applyEdits, findNodeAtLocation, modify, type Node, parseTree } from 'jsonc-parser';
import type { JsonEdit, JsonPath } from '../../model/fix.js';

const endOf = (node: Node): number => node.offset + node.length;
const splice = (text: string, start: number, end: number, insert: string): string =>
  text.slice(0, start) + insert + text.slice(end);

/** Adds an item to a list or an object, laid out like the last one there. */
function appendItem(text: string, container: Node, item: string): string {
  const last = container.children?.at(-1);
  if (!last) return splice(text, container.offset + 1, container.offset + 1, item);
  const before = text.slice(0, last.offset);
  const space = before.slice(before.trimEnd().length);
  return splice(text, endOf(last), endOf(last), `,${space || (container.children?.length === 1 ? ' ' : '')}${item}`);
}

/** Adds a key that is missing, with the objects that lead to it. */
function addKey(text: string, root: Node | undefined, path: JsonPath, value: unknown): string {
  const parent = root && findNodeAtLocation(root, path.slice(0, -1));
  if (parent?.type === 'object' && parent.children?.length)
    return appendItem(text, parent, `${JSON.stringify(path.at(-1))}: ${JSON.stringify(value)}`);
  const indent = /^[ \t]+/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length };
  return applyEdits(text, modify(text, [...path], value, { formattingOptions }));
}

function remove(text: string, node: Node): string {
  const item = node.parent?.type === 'property' ? node.parent : node;
  const container = item.parent as Node;
  const siblings = container.children ?? [];
  const [previous, next] = [siblings[siblings.indexOf(item) - 1], siblings[siblings.indexOf(item) + 1]];
  if (next) return splice(text, item.offset, next.offset, '');
  if (previous) return splice(text, endOf(previous), endOf(item), '');
  return splice(text, container.offset + 1, endOf(container) - 1, '');
}

function applyEdit(text: string, edit: JsonEdit): string {
  const root = parseTree(text);
  const node = root && findNodeAtLocation(root, [...edit.path]);
  if (edit.op === 'remove') return node ? remove(text, node) : text;
  const value = edit.op === 'append' ? [edit.value] : edit.value;
  if (!node) return addKey(text, root, edit.path, value);
  if (edit.op === 'append' && node.type === 'array') return appendItem(text, node, JSON.stringify(edit.value));
  return splice(text, node.offset, endOf(node), JSON.stringify(value));
}

/** Every path refers to the text as given: removals go last, from the end backwards, so that no index moves early. */
export function editJson(text: string, edits: readonly JsonEdit[]): string {
  const mark = text.startsWith('\uFEFF') ? '\uFEFF' : '';
  const body = text.slice(mark.length);
  const root = parseTree(body);
  const offsetOf = ({ path }: JsonEdit): number => (root && findNodeAtLocation(root, [...path]))?.offset ?? 0;
  const distinct = [...new Map(edits.map((edit) => [JSON.stringify(edit), edit])).values()];
  const removals = distinct.filter(({ op }) => op === 'remove').sort((a, b) => offsetOf(b) - offsetOf(a));
  return mark + [...distinct.filter(({ op }) => op !== 'remove'), ...removals].reduce(applyEdit, body);
}
