import { MODES, type Mode, type Surface } from '../../src/model/call.js';
import type { Scenario, ScenarioCall } from '../../src/real-releases/scenario/scenario.js';
import { randomCommand, randomFileCall, randomLastCall, randomToolCall, randomTurnEnd, toolCall } from './calls.js';
import { randomHooks } from './hooks.js';
import { Random } from './random.js';
import * as words from './vocabulary.js';

export const AREAS = ['bash', 'paths', 'tools', 'hooks', 'settings'] as const;
type Area = (typeof AREAS)[number];
type Settings = Record<string, unknown>;

export interface Recipe {
  readonly areas: readonly Area[];
  readonly calls: number;
  readonly mode?: Mode;
  readonly surface?: Surface;
  /** Commands to make in place of random calls. */
  readonly commands?: readonly string[];
  /** Values for `permissions` to use in place of random rules. */
  readonly ruleLists?: readonly object[];
}

const SCOPES = ['project', 'project', 'user', 'local', 'managed'] as const;
const SWITCHES: readonly Settings[] = [
  ...MODES.map((defaultMode) => ({ permissions: { defaultMode } })),
  { permissions: { additionalDirectories: ['../shared'] } },
  { permissions: { additionalDirectories: ['/home/dev/other'] } },
  { permissions: { disableBypassPermissionsMode: 'disable' } },
  { sandbox: { enabled: true } },
  { sandbox: { enabled: true, autoAllowBashIfSandboxed: true } },
  { disableAllHooks: true },
  { allowManagedHooksOnly: true },
  { allowManagedPermissionRulesOnly: true },
  // Entries that some releases reject, alone or with their file.
  { permissions: { allow: ['Bash(npm run'] } },
  { hooks: { NoSuchEvent: [] } },
  { cleanupPeriodDays: 0 },
];

function bashRule(random: Random): string {
  const command = random.pick(random.pick([words.TASKS, words.TASKS, words.READERS, words.WRITERS]));
  const parts = command.replaceAll('{path}', 'notes.txt').split(' ');
  const prefix = parts.slice(0, 1 + random.below(2)).join(' ');
  const forms = [
    `${prefix} *`,
    `${prefix} *`,
    `${prefix}:*`,
    `${prefix}*`,
    parts.join(' '),
    `${parts[0]} * ${parts.at(-1)}`,
  ];
  return random.chance(4) ? 'Bash' : `Bash(${random.pick(forms)})`;
}

function pathRule(random: Random): string {
  const tool = random.pick(['Read', 'Read', 'Edit', 'Edit', 'Write']);
  return random.chance(8) ? tool : `${tool}(${random.pick(words.PATH_PATTERNS)})`;
}

const MAKERS = {
  bash: { rule: bashRule, call: (random: Random) => toolCall('Bash', randomCommand(random)) },
  paths: { rule: pathRule, call: randomFileCall },
  tools: { rule: (random: Random) => random.pick(words.TOOL_RULES), call: randomToolCall },
};

function merge(into: Settings, part: Settings): void {
  for (const [key, value] of Object.entries(part)) {
    if (Array.isArray(value)) into[key] = [...((into[key] as unknown[]) ?? []), ...value];
    else if (typeof value !== 'object') into[key] = value;
    else {
      into[key] ??= {};
      merge(into[key] as Settings, value as Settings);
    }
  }
}

export function randomScenario(seed: string, { areas, commands, ruleLists, ...recipe }: Recipe): Scenario {
  const random = new Random(seed);
  const chosen = (['bash', 'bash', 'bash', 'paths', 'paths', 'tools'] as const).filter((area) => areas.includes(area));
  const maker = (): (typeof MAKERS)['bash'] => MAKERS[random.pick(chosen.length > 0 ? chosen : (['bash'] as const))];
  const rule = (): string => maker().rule(random);
  const ruleIn = (list: string): Settings => ({ permissions: { [list]: [rule()] } });

  const settings: Settings = ruleLists ? { project: { permissions: structuredClone(random.pick(ruleLists)) } } : {};
  const parts = [
    ...(ruleLists ? [] : random.some(4, 14, () => ruleIn(random.pick(['allow', 'allow', 'ask', 'deny', 'deny'])))),
    ...(areas.includes('hooks') ? random.some(0, 2, () => ({ hooks: randomHooks(random, rule) })) : []),
    ...(areas.includes('settings') ? random.some(0, 2, () => random.pick(SWITCHES)) : []),
  ];
  for (const part of parts) merge(settings, { [random.pick(SCOPES)]: part });

  const calls: ScenarioCall[] = Array.from({ length: recipe.calls }, () =>
    commands ? toolCall('Bash', random.pick(commands)) : maker().call(random),
  );
  if (!commands && areas.includes('tools')) calls.push(randomLastCall(random));
  if (/Stop":/.test(JSON.stringify(settings))) calls.push(randomTurnEnd(random));
  const skills = words.SKILLS.map((name) => [
    `.claude/skills/${name}/SKILL.md`,
    `---\ndescription: ${name}\n---\nGo.\n`,
  ]);
  return {
    name: `differential-${seed}`,
    settings,
    files: Object.fromEntries([...[...words.FILES, '../shared/a.txt'].map((file) => [file, 'text\n']), ...skills]),
    links: words.LINKS,
    mode: recipe.mode ?? random.pick([null, null, 'default', 'default', ...MODES]),
    surface: recipe.surface ?? random.pick(['sdk', 'sdk', 'sdk', 'print', 'interactive']),
    calls: [...new Map(calls.map((call) => [JSON.stringify(call), call])).values()],
  };
}
