// Each file that can hold a guard, kept elsewhere and linked into place, as a repository of dotfiles does it.
import { SCENARIO_HOME, SETTINGS_FILES } from '../../src/real-releases/scenario/scenario.js';
import { bash, hookOn, type PlannedSetup } from './plan.js';

const PLUGINS = `${SCENARIO_HOME}/.claude/plugins`;
const MARKETPLACE = `${PLUGINS}/marketplaces/team`;
const INSTALLED = `${PLUGINS}/cache/team/kit/1.0.0`;
const LOOSE = `${SCENARIO_HOME}/loose`;

const PLACES = Object.entries({
  user: SETTINGS_FILES.user,
  project: SETTINGS_FILES.project,
  local: SETTINGS_FILES.local,
  installed: `${INSTALLED}/hooks/hooks.json`,
  plugin: `${LOOSE}/hooks/hooks.json`,
});

const source = { source: 'github', repo: 'example/plugins' };

const PLUGIN_FILES = {
  [`${PLUGINS}/installed_plugins.json`]: {
    version: 2,
    plugins: { 'kit@team': [{ scope: 'user', installPath: INSTALLED, version: '1.0.0' }] },
  },
  [`${PLUGINS}/known_marketplaces.json`]: {
    team: { source, installLocation: MARKETPLACE, lastUpdated: '2026-01-01T00:00:00.000Z' },
  },
  [`${MARKETPLACE}/.claude-plugin/marketplace.json`]: {
    name: 'team',
    owner: { name: 'team' },
    plugins: [{ name: 'kit', source }],
  },
  [`${INSTALLED}/.claude-plugin/plugin.json`]: { name: 'kit', version: '1.0.0' },
  [`${LOOSE}/.claude-plugin/plugin.json`]: { name: 'loose' },
};

const kept = (name: string): string => `${SCENARIO_HOME}/dotfiles/${name}.json`;

const guard = (name: string): object => ({
  hooks: hookOn('PreToolUse', `if grep -q 'make ${name}'; then echo no >&2; exit 2; fi`),
  ...(name === 'user' && { enabledPlugins: { 'kit@team': true } }),
});

const contents = [...Object.entries(PLUGIN_FILES), ...PLACES.map(([name]) => [kept(name), guard(name)])];

export const LINKED_GUARDS: PlannedSetup = {
  files: Object.fromEntries(contents.map(([file, value]) => [file, JSON.stringify(value)])),
  links: Object.fromEntries(PLACES.map(([name, file]) => [file, kept(name)])),
  args: ['--plugin-dir', LOOSE],
};

export const LINKED_GUARD_CALLS = PLACES.map(([name]) => bash(`make ${name}`));
