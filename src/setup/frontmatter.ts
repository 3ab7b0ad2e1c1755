import { constructFromEvents, EVENT_ID, type Event, getScalarValue, parseEvents, YAMLException } from 'js-yaml';
import type { Scope } from '../model/source.js';
import { withoutBom } from '../support/files.js';
import { splitToolList } from './rules.js';
import { branch, emptyTree, type Node, type ParsedFile } from './tree.js';
import type { Origin } from './types.js';

const MAX_FRONTMATTER_CHARACTERS = 256 * 1024;
const MAX_DEPTH = 10;
const FIRST_LINE = 2;

/** Some lines of a frontmatter: a top-level key with its value, or one entry of that. */
export interface Field {
  readonly text: string;
  readonly origin: Origin;
}

/** The YAML between the dashes that open a skill's or an agent's file. */
export interface Frontmatter {
  readonly yaml: string;
  /** Read one by one, since releases accept descriptions that are not valid YAML. */
  readonly fields: ReadonlyMap<string, Field>;
  readonly followsBom: boolean;
}

export function readFrontmatter(page: string, scope: Scope, file: string): Frontmatter {
  const lines = withoutBom(page).slice(0, MAX_FRONTMATTER_CHARACTERS).split(/\r?\n/);
  const end = lines.findIndex((line, i) => i > 0 && line.trimEnd() === '---');
  const yaml = lines[0]?.trimEnd() === '---' && end > 0 ? lines.slice(1, end).join('\n') : '';
  const fields = new Map<string, Field>();
  let line = FIRST_LINE;
  for (const text of yaml.split(/\n(?=[^\s#\]}-])/)) {
    const key = /^([\w-]+):/.exec(text)?.[1];
    if (key) fields.set(key, { text, origin: { scope, file, line, path: [key] } });
    line += text.split('\n').length;
  }
  return { yaml, fields, followsBom: page.startsWith('\uFEFF') };
}

const afterKey = ({ text }: Field): string => text.slice(text.indexOf(':') + 1);

/** The first word of a field's value, without quotes. */
export const wordIn = (field: Field | undefined): string | undefined =>
  field && /^[ \t]*["']?([^\s"']+)/.exec(afterKey(field))?.[1];

/** The entries of a list of tools, whether it is written as text or as either kind of YAML list. */
export function toolsIn(field: Field | undefined): Field[] {
  if (!field) return [];
  return afterKey(field)
    .split('\n')
    .flatMap((line, i) => {
      const words = splitToolList(line);
      const comment = words.findIndex((word) => word.startsWith('#'));
      return words
        .slice(0, comment < 0 ? undefined : comment)
        .flatMap((word) => /[\w*][^("'\]]*(?:\(.*\))?/.exec(word)?.[0] ?? [])
        .map((text) => ({ text, origin: { ...field.origin, line: field.origin.line + i } }));
    });
}

type YamlError = ParsedFile['error'];

function syntaxErrorAt(firstLine: number, error: unknown): YamlError {
  if (!(error instanceof YAMLException)) throw error;
  return { line: firstLine + (error.mark?.line ?? 0), reason: `not valid YAML: ${error.reason}` };
}

function syntaxErrorIn(yaml: string): YamlError {
  try {
    parseEvents(yaml, { maxDepth: MAX_DEPTH });
    return undefined;
  } catch (error) {
    return syntaxErrorAt(FIRST_LINE, error);
  }
}

/**
 * The error elsewhere that keeps a release from reading a field that holds a map. Invalid YAML is read once more with
 * each one-line value as text, which loses a map that is written inline.
 */
export function syntaxErrorBeside(field: Field, { yaml }: Frontmatter): YamlError {
  const error = syntaxErrorIn(yaml);
  if (!error || /^[ \t]+[^\s#]/.test(afterKey(field))) return error;
  return syntaxErrorIn(yaml.replace(/^([\w-]+:)[ \t]+[^\s|>#].*$/gm, '$1 text'));
}

function startOf(event: Event): number {
  if ('start' in event) return event.start;
  return 'valueStart' in event ? event.valueStart : 0;
}

/** Pairs a value with the events that it was made from, which hold the positions. */
function locate(value: unknown, events: readonly Event[], yaml: string, top: Origin): Node {
  let next = 1;
  let [offset, line] = [0, top.line];
  function lineAt(position: number): number {
    for (; offset < position; offset++) if (yaml[offset] === '\n') line++;
    return line;
  }
  function read(value: unknown, path: Origin['path'], keyLine?: number): Node {
    const event = events[next++] as Event;
    const isList = event.type === EVENT_ID.SEQUENCE;
    const origin = { ...top, line: keyLine ?? lineAt(startOf(event)), path };
    if (!isList && event.type !== EVENT_ID.MAPPING) return { value, origin, children: new Map() };
    const children: [string | number, Node][] = [];
    while (events[next]?.type !== EVENT_ID.POP) {
      const name = events[next] as Event;
      const memberLine = isList ? undefined : read(undefined, path).origin.line;
      const key = isList || name.type !== EVENT_ID.SCALAR ? children.length : getScalarValue(yaml, name);
      children.push([key, read((value as Record<string, unknown> | undefined)?.[key], [...path, key], memberLine)]);
    }
    next++;
    return branch(isList, children, origin);
  }
  return read(value, []);
}

/** A field as the only member of a tree. */
export function parseField({ text: source, origin }: Field): ParsedFile {
  const top = { ...origin, path: [] };
  try {
    const events = parseEvents(source, { maxDepth: MAX_DEPTH });
    return { tree: locate(constructFromEvents(events, { source })[0], events, source, top) };
  } catch (error) {
    return { tree: emptyTree(top.scope, top.file), error: syntaxErrorAt(top.line, error) };
  }
}
