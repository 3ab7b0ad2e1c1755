// The lists that decide whether a settings file is read. Each entry gets a file of its own, with a guard in it.
import type { ListName } from '../../src/versions/data.generated.js';
import { type Entry, entriesOf, releasesFor } from './list-entries.js';
import { bash, hookOn, type Plan } from './plan.js';

interface SettingsFile {
  readonly entry: Entry;
  readonly content: object;
}

/** The places for a file whose faults all have one effect. A managed file's have others. */
const SCOPES = ['user', 'project', 'local', 'flag'];

/** The file with a guard that refuses `make SCOPE`. */
function guarded({ content }: SettingsFile, scope: string): object {
  if (!('permissions' in content)) return { ...content, permissions: { deny: [`Bash(make ${scope})`] } };
  return { ...content, hooks: hookOn('PreToolUse', `if grep -q 'make ${scope}'; then echo no >&2; exit 2; fi`) };
}

function plansOf(list: ListName, files: readonly SettingsFile[]): Plan[] {
  return Array.from({ length: Math.ceil(files.length / SCOPES.length) }, (_, n) => {
    const batch = files.slice(n * SCOPES.length, (n + 1) * SCOPES.length);
    const { flag, ...settings } = Object.fromEntries(
      batch.map((file, i) => [SCOPES[i], guarded(file, SCOPES[i] as string)]),
    );
    return {
      name: `list-${list}-${n + 1}`,
      mode: 'default',
      surface: 'sdk',
      settings,
      args: flag && ['--settings', JSON.stringify(flag)],
      releases: releasesFor(batch.map(({ entry }) => entry)),
      calls: batch.map(({ entry }, i) => ({ ...bash(`make ${SCOPES[i]}`), entry: entry.id })),
    };
  });
}

/** Newer releases skip an event that they do not know, so a later event shows by a fault in its hook. */
export function eventPlans(): Plan[] {
  const files = entriesOf('hook-events').flatMap((entry) =>
    (entry.changes.length > 0 ? [5, '5'] : [5]).map((timeout) => ({
      entry,
      content: { hooks: hookOn(entry.key, 'true', { timeout }) },
    })),
  );
  return plansOf('hook-events', files);
}

const WRONG_VALUES: Readonly<Record<string, unknown>> = { string: 1, fraction: 2, share: 2, strings: [1] };

const COMMAND = { type: 'command', command: 'true' };

/** What an object needs beside the wrong value, so that this is its only fault. */
const REQUIRED: Readonly<Record<string, object>> = { statusLine: COMMAND, subagentStatusLine: COMMAND };

/** For entries that read `dotted.key: text`. */
function settingPlansOf(list: ListName, valueFor: (text: string) => unknown): Plan[] {
  const files = entriesOf(list).map((entry) => {
    const [key = '', text = ''] = entry.key.split(': ');
    const names = key.split('.');
    const content = names.reduceRight(
      (value, name, i) => ({ ...REQUIRED[names[i - 1] ?? ''], [name]: value }),
      valueFor(text),
    );
    return { entry, content: content as object };
  });
  return plansOf(list, files);
}

export const settingPlans = (): Plan[] => [
  ...settingPlansOf('tolerated-values', JSON.parse),
  ...settingPlansOf('setting-types', (type) => WRONG_VALUES[type] ?? 'other'),
];
