import { posix } from 'node:path';
import type { Files } from '../../support/files.js';
import { followLinks } from '../../support/links.js';
import { SCENARIO_HOME, SCENARIO_PROJECT, type Scenario, SETTINGS_FILES } from './scenario.js';

const absolute = (entries: Readonly<Record<string, string>> = {}): [string, string][] =>
  Object.entries(entries).map(([file, text]) => [posix.resolve(SCENARIO_PROJECT, file), text]);

/** The text of every file that a scenario holds, by absolute path. */
export function scenarioTexts(scenario: Scenario): Map<string, string> {
  const settings = Object.entries(scenario.settings ?? {}).map(([scope, value]): [string, string] => [
    SETTINGS_FILES[scope as keyof typeof SETTINGS_FILES],
    typeof value === 'string' ? value : JSON.stringify(value, null, 2),
  ]);
  return new Map([...settings, ...absolute(scenario.files)]);
}

/** A scenario as a file system in memory: a git repository, and the trust that a release would find recorded. */
export function scenarioFiles(scenario: Scenario): Files {
  const trust = { projects: { [SCENARIO_PROJECT]: { hasTrustDialogAccepted: scenario.trusted ?? true } } };
  const texts = new Map([
    [`${SCENARIO_PROJECT}/.git/HEAD`, 'ref: refs/heads/main\n'],
    [`${SCENARIO_HOME}/.claude.json`, JSON.stringify(trust)],
    ...scenarioTexts(scenario),
  ]);
  const links = new Map(absolute(scenario.links));
  const paths = [
    ...texts.keys(),
    ...links.keys(),
    `${SCENARIO_PROJECT}/.claude/`,
    `${SCENARIO_HOME}/.claude/`,
    '/tmp/',
  ];

  const follow = (file: string): string => followLinks(file, posix, (start) => links.get(start)).at(-1) as string;
  const below = (folder: string): string[] => {
    const prefix = posix.join(follow(folder), '/');
    return paths.filter((file) => file.startsWith(prefix)).map((file) => file.slice(prefix.length));
  };

  return {
    read: (file) => texts.get(follow(file)),
    list: (folder) => [...new Set(below(folder).flatMap((rest) => rest.split('/')[0] || []))].sort(),
    kind(file) {
      const text = texts.get(follow(file));
      if (text !== undefined) return text.startsWith('#!') ? 'executable' : 'file';
      return below(file).length > 0 ? 'directory' : undefined;
    },
    linkTarget: (file) => links.get(posix.join(follow(posix.dirname(file)), posix.basename(file))),
  };
}
