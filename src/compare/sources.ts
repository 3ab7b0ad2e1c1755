import { type Folders, shortPath } from '../calls/spelling.js';
import type { SourceRef } from '../model/report.js';
import type { Source } from '../setup/types.js';
import { maskSecrets } from '../support/secrets/mask.js';

function sourceText(source: Source): string {
  if (source.kind === 'rule') return `${source.list} ${source.text}`;
  if (source.kind === 'setting') {
    // Objects and `env` entries can hold credentials under any name.
    const shown = typeof source.value !== 'object' && !/^env\b/.test(source.key);
    return shown ? `${source.key}: ${JSON.stringify(source.value)}` : source.key;
  }
  const { event, matcher, command, args = [] } = source;
  const scope = [matcher && `on ${matcher}`, source.if && `if ${source.if}`].filter(Boolean);
  return `${[event, 'hook', ...scope].join(' ')}: ${[command, ...args].join(' ')}`;
}

const refs = new WeakMap<Source, SourceRef>();

export function sourceRef(source: Source, folders: Folders): SourceRef {
  let ref = refs.get(source);
  const file = shortPath(source.origin.file, folders);
  if (ref?.file !== file) {
    const { scope, line } = source.origin;
    ref = { type: source.kind, text: maskSecrets(sourceText(source)), scope, file, line };
    refs.set(source, ref);
  }
  return ref;
}

/** `file:line`, or the flag that gave it. */
export const locationOf = ({ file, line }: SourceRef): string => (file.startsWith('--') ? file : `${file}:${line}`);
