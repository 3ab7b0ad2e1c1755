import { constructFromEvents, EVENT_ID, type Event, getScalarValue, parseEvents, YAMLException } from 'js-yaml';
import { withoutBom } from './reading.js';
import { branch, emptyTree, type Node, type ParsedFile } from './tree.js';
import type { Origin, Scope } from './types.js';

const MAX_FRONTMATTER_CHARACTERS = 256 * 1024;
const MAX_DEPTH = 10;

/** The YAML between the dashes that open a skill's or an agent's file. */
export function frontmatterOf(text: string): string {
  const lines = withoutBom(text).slice(0, MAX_FRONTMATTER_CHARACTERS).split(/\r?\n/);
  const end = lines.findIndex((line, i) => i > 0 && line.trimEnd() === '---');
  return lines[0]?.trimEnd() === '---' && end > 0 ? lines.slice(1, end).join('\n') : '';
}

export const nameIn = (frontmatter: string): string | undefined =>
  /^name:[ \t]*["']?([^\s"']+)/m.exec(frontmatter)?.[1];

/** Whether there is a `hooks` key, or an `allowed-tools` that is not empty. */
export const asksForMoreIn = (frontmatter: string): boolean =>
  /^hooks:|^allowed-tools:[ \t"'[\]]*(?:[^\s"'[\]#]|\n[ \t-])/m.test(frontmatter);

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
    const start = 'start' in event ? event.start : 'valueStart' in event ? event.valueStart : 0;
    const origin = { ...top, line: keyLine ?? lineAt(start), path };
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

function yamlError(source: string): YAMLException | undefined {
  try {
    parseEvents(source, { maxDepth: MAX_DEPTH });
    return undefined;
  } catch (error) {
    if (error instanceof YAMLException) return error;
    throw error;
  }
}

/** Releases read invalid YAML again with its top-level values in quotes, which makes text of hooks on one line. */
function errorBesideHooks(frontmatter: string): ParsedFile['error'] {
  const first = yamlError(frontmatter);
  const quoted = (): string => frontmatter.replace(/^([\w-]+):[ \t]+[^\s|>#].*$/gm, '$1: text');
  const error = first && (/^hooks:[ \t]+[^\s#]/m.test(frontmatter) ? first : yamlError(quoted()));
  return error && { line: 2 + (error.mark?.line ?? 0), reason: `not valid YAML: ${error.reason}` };
}

/** The `hooks` key of a frontmatter, as the only member of a tree. Most files have none, and are not parsed. */
export function parseHooksKey(frontmatter: string, scope: Scope, file: string): ParsedFile | undefined {
  const lines = frontmatter.split('\n');
  const first = lines.findIndex((line) => line.startsWith('hooks:'));
  if (first < 0) return undefined;
  const end = lines.findIndex((line, i) => i > first && /^[^\s#\]}-]/.test(line));
  const source = lines.slice(first, end < 0 ? undefined : end).join('\n');
  const top = { scope, file, line: first + 2, path: [] };
  try {
    const events = parseEvents(source, { maxDepth: MAX_DEPTH });
    const tree = locate(constructFromEvents(events, { source })[0], events, source, top);
    return { tree, error: errorBesideHooks(frontmatter) };
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const line = top.line + (error.mark?.line ?? 0);
    return { tree: emptyTree(scope, file), error: { line, reason: `not valid YAML: ${error.reason}` } };
  }
}
