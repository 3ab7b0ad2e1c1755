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

function append(text: string, root: Node | undefined, path: JsonPath, value: string): string {
  const list = root && findNodeAtLocation(root, [...path]);
  if (list?.type === 'array') return appendItem(text, list, JSON.stringify(value));
  const parent = root && !list ? findNodeAtLocation(root, path.slice(0, -1)) : undefined;
  if (parent?.type === 'object')
    return appendItem(text, parent, `${JSON.stringify(path.at(-1))}: [${JSON.stringify(value)}]`);
  const indent = /^[ \t]+/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length };
  return applyEdits(text, modify(text, [...path], [value], { formattingOptions }));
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
  if (edit.op === 'append') return append(text, root, edit.path, edit.value);
  const node = root && findNodeAtLocation(root, [...edit.path]);
  if (!node) return text;
  return edit.op === 'remove' ? remove(text, node) : splice(text, node.offset, endOf(node), JSON.stringify(edit.value));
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
