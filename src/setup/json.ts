import { printParseErrorCode, visit } from 'jsonc-parser';
import type { Scope } from '../model/source.js';
import { InputError } from '../support/errors.js';
import { withoutBom } from '../support/files.js';
import { emptyTree, MAX_PATH_LENGTH, type Node, type ParsedFile } from './tree.js';
import type { Origin } from './types.js';

export const MAX_NESTING = 100;
export const MAX_JSON_CHARACTERS = 2 * 1024 * 1024;

interface OpenNode extends Node {
  readonly children: Map<string | number, Node>;
}

const NO_CHILDREN: OpenNode['children'] = new Map();

/** Reads JSON, keeping the line of each value. Of two members with one name the last counts, as in `JSON.parse`. */
export function parseJson(text: string, scope: Scope, file: string): ParsedFile {
  if (text.length > MAX_JSON_CHARACTERS)
    throw new InputError(`${file}: over the limit of ${MAX_JSON_CHARACTERS >> 20} MiB`);
  let tree = emptyTree(scope, file);
  let error: ParsedFile['error'];
  let member = { name: '', line: 0 };
  let afterComma: number | undefined;
  const open: OpenNode[] = [];

  function add(value: unknown, line: number, children = NO_CHILDREN): OpenNode {
    afterComma = undefined;
    const parent = open.at(-1);
    const key = Array.isArray(parent?.value) ? parent.value.length : member.name;
    const origin: Origin =
      parent?.origin.path.length === MAX_PATH_LENGTH
        ? parent.origin
        : {
            scope,
            file,
            line: (parent && typeof key === 'string' ? member.line : line) + 1,
            path: parent ? [...parent.origin.path, key] : [],
          };
    const node = { value, origin, children };
    if (!parent) tree = node;
    else {
      parent.children.set(key, node);
      // Plain assignment would make a member named __proto__ the object's prototype.
      Object.defineProperty(parent.value, key, { value, enumerable: true, writable: true, configurable: true });
    }
    return node;
  }

  function begin(value: object, line: number): void {
    if (open.length === MAX_NESTING)
      throw new InputError(`${file}:${line + 1}: nested deeper than the limit of ${MAX_NESTING} levels`);
    open.push(add(value, line, new Map()));
  }

  function fail(line: number, reason: string): void {
    error ??= { line: line + 1, reason: `not valid JSON: ${reason}` };
  }

  function end(): void {
    if (afterComma !== undefined) fail(afterComma, 'a trailing comma');
    open.pop();
  }

  visit(
    withoutBom(text),
    {
      onObjectBegin: (_offset, _length, line) => begin({}, line),
      onArrayBegin: (_offset, _length, line) => begin([], line),
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty(name, _offset, _length, line) {
        member = { name, line };
      },
      onLiteralValue: (value, _offset, _length, line) => void add(value, line),
      onSeparator(character, _offset, _length, line) {
        if (character === ',') afterComma = line;
      },
      onComment: (_offset, _length, line) => fail(line, 'a comment'),
      onError: (code, _offset, _length, line) =>
        fail(
          line,
          printParseErrorCode(code)
            .replace(/\B[A-Z]/g, ' $&')
            .toLowerCase(),
        ),
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  );
  return { tree, ...(error && { error }) };
}

/** Refuses JSON that is too large, or too deep for a recursive parser. */
export const requireWithinLimits = (text: string, file: string): void => void parseJson(text, 'project', file);
