// A disagreement as a scenario that anyone can run: no script, variable, secret or path of the user's is in it.

import os from 'node:os';
import path from 'node:path';
import { labelOf } from '../../compare/evaluate.js';
import { decide, SILENCE } from '../../engine/decide.js';
import type { HookResult, PlacedCall } from '../../engine/types.js';
import type { Scope } from '../../model/source.js';
import type { ReleaseCache } from '../../real-releases/releases/cache.js';
import {
  type Label,
  type Recording,
  SCENARIO_HOME,
  SCENARIO_MANAGED_DIR,
  SCENARIO_PROJECT,
  type Scenario,
} from '../../real-releases/scenario/scenario.js';
import { scenarioCalls, scenarioSetup } from '../../real-releases/scenario/setup.js';
import { smallestShowing } from '../../real-releases/shrink.js';
import { userDir } from '../../setup/locations.js';
import type { Hook, Setup, SetupOptions } from '../../setup/types.js';
import { maskSecrets, publicInput } from '../../support/secrets/mask.js';
import { quote } from '../../support/shell-quote.js';
import { behaviourOf } from '../../versions/behaviour.js';
import type { Side } from './trial.js';

const SWITCHES = [
  ...['defaultMode', 'additionalDirectories', 'disableBypassPermissionsMode'].map((key) => `permissions.${key}`),
  ...['enabled', 'autoAllowBashIfSandboxed', 'allowUnsandboxedCommands', 'excludedCommands'].map(
    (key) => `sandbox.${key}`,
  ),
  ...['disableAutoMode', 'disableAllHooks', 'allowManagedHooksOnly', 'allowManagedPermissionRulesOnly'],
];
const MAX_OUTPUT = 600;

/** Takes out secrets, and puts the scenario's folders and a made-up account in place of the user's. */
function anonymiser(options: SetupOptions): (text: string) => string {
  const { project, home, managedDir } = options;
  const moves = [
    [project, SCENARIO_PROJECT],
    [userDir(options), `${SCENARIO_HOME}/.claude`],
    [managedDir, SCENARIO_MANAGED_DIR],
    [home, SCENARIO_HOME],
    [`~/${path.relative(home, project)}`, '~/project'],
  ].filter(([from]) => from !== '/' && from !== '~/') as [string, string][];
  const literal = (text: string): string => text.replace(/[^\w/-]/g, '\\$&');
  const folders = new RegExp(
    `(?:${moves
      .map(([from]) => literal(from))
      .sort((a, b) => b.length - a.length)
      .join('|')})(?![\\w-])`,
    'g',
  );
  const names = [path.basename(home), process.env.USER, os.hostname()].filter(
    (name) => name && name.length > 2 && !/^(root|home)$/.test(name),
  );
  return (text) =>
    names.reduce<string>(
      (rest, name) => rest.replace(new RegExp(`(?<![A-Za-z])${literal(name as string)}(?![A-Za-z])`, 'gi'), 'dev'),
      maskSecrets(text)
        .replace(folders, (from) => new Map(moves).get(from) as string)
        .replace(/(?<![\w.-])\/(?:home|Users)\/[\w.-]+/g, SCENARIO_HOME)
        .replace(/(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,4}/g, 'dev@example.com'),
    );
}

/** A hook is replaced by a command that answers as it did. */
function standIn(result: HookResult, clean: (text: string) => string): string {
  if (result.kind !== 'exited') return result.kind === 'timed-out' ? 'sleep 10' : 'exit 127';
  const printed = (text: string): string => `printf %s ${quote(clean(text).slice(0, MAX_OUTPUT))}`;
  return [
    result.stdout && printed(result.stdout),
    result.stderr && 'echo refused >&2',
    result.leftOpen && '(sleep 2 &)',
    `exit ${result.code}`,
  ]
    .filter(Boolean)
    .join('; ');
}

function wholeScenario(
  setup: Setup,
  call: PlacedCall,
  side: Side,
): { scenario: Scenario; answers: Map<string, HookResult> } {
  const clean = anonymiser(setup.options);
  const cleanValue = <T>(value: T): T =>
    JSON.parse(JSON.stringify(value), (_, item) => (typeof item === 'string' ? clean(item) : item));
  const policy = setup.policy(behaviourOf(side.release), call.surface);
  const settings: Record<string, unknown> = {};
  function put(scope: Scope, key: string, update: (old: unknown[] | undefined) => unknown): void {
    const keys = [['user', 'project', 'local', 'managed'].includes(scope) ? scope : 'user', ...key.split('.')];
    let parent = settings;
    for (const name of keys.slice(0, -1)) {
      parent[name] ??= {};
      parent = parent[name] as Record<string, unknown>;
    }
    parent[keys.at(-1) as string] = update(parent[keys.at(-1) as string] as unknown[] | undefined);
  }

  for (const { list, text, origin } of Object.values(policy.rules).flat())
    put(origin.scope, `permissions.${list}`, (rules = []) => [...rules, clean(text)]);
  for (const setting of SWITCHES.map((key) => policy.setting(key)))
    if (setting) put(setting.origin.scope, setting.key, () => cleanValue(setting.value));
  const answers = new Map<string, HookResult>();
  const event = call.event ?? 'PreToolUse';
  const ran = (hook: Hook): HookResult | undefined =>
    side.predicted.hooks.find(({ launch }) => launch.hook === hook)?.result;
  for (const hook of policy.hooks.filter((each) => ran(each) || each.event === event)) {
    const result = ran(hook) ?? SILENCE;
    const command = standIn(result, clean);
    const handler = {
      type: 'command',
      ...cleanValue({ if: hook.if, async: hook.async, onFailure: hook.onFailure }),
      command,
      timeout: 5,
    };
    answers.set(command, result);
    put(hook.origin.scope, `hooks.${hook.event}`, (groups = []) => [
      ...groups,
      { matcher: hook.matcher && clean(hook.matcher), hooks: [handler] },
    ]);
  }

  const { surface, during, mode = setup.options.mode } = call;
  const made = cleanValue({
    ...(call.event ? { event: call.event } : { tool: call.tool }),
    input: publicInput(call),
    cwd: call.cwd,
    requiresUserInteraction: call.requiresUserInteraction,
    readOnly: call.readOnly,
  });
  return { scenario: { name: 'disagreement', settings, mode, surface, during, calls: [made] }, answers };
}

/** `reproduces` says whether the release was seen to do the same with the scenario as with the user's setup. */
export async function bugScenario(
  setup: Setup,
  call: PlacedCall,
  side: Side,
  cache: ReleaseCache,
): Promise<{ recording: Recording; reproduces: boolean }> {
  const { release } = side;
  const { scenario, answers } = wholeScenario(setup, call, side);
  const predict = async (smaller: Scenario): Promise<Label> =>
    labelOf(
      decide(
        scenarioSetup(smaller),
        scenarioCalls(smaller)[0] as PlacedCall,
        behaviourOf(release),
        ({ hook }) => answers.get(hook.command) ?? SILENCE,
      ),
    );
  return smallestShowing(
    scenario,
    { release, observed: labelOf(side.observed), predicted: await predict(scenario) },
    predict,
    cache,
  );
}
