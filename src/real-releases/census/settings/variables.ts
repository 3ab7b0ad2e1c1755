// Whether a variable in a settings file's `env` is taken up, for every documented one and the usual ones of other programs.

import { SERVER } from '../../script.js';
import type { Facts, Play } from '../play.js';
import { inScope, OUT, SETTINGS_SCOPES, type SettingsScope, textIn } from './scopes.js';
import NAMES from './variable-names.json' with { type: 'json' };

/** A value that leaves the session working, by the first pattern that fits the name. Telemetry can always be turned off, so it is turned on. */
const VALUES: readonly (readonly [RegExp, string])[] = [
  [/^PATH$/, '/usr/bin:/bin:/opt/own'],
  [/^HOME$/, '/home/dev/.'],
  [/^CLAUDE_CONFIG_DIR$/, '/home/dev/.claude/.'],
  [/^(CLAUDE_CODE_)?SHELL$|BASH_PATH$/, '/bin/bash'],
  [/SHELL_PREFIX$/, '/tmp/prefix'],
  [/WRAPPER$|EDITOR$|^(VISUAL|PAGER|BROWSER|GIT_SSH_COMMAND)$/, '/usr/bin/env'],
  [/^NODE_OPTIONS$/, '--no-warnings'],
  [/^LD_PRELOAD$/, 'libc.so.6'],
  [/^NO_PROXY$/, '127.0.0.1,localhost'],
  [/_(URL|ENDPOINT)$|^HTTPS?_PROXY$/, SERVER],
  [/^OTEL_\w+_EXPORTER$/, 'otlp'],
  [/^OTEL_\w+_PROTOCOL$/, 'http/json'],
  [/^OTEL_\w+_(HEADERS|ATTRIBUTES)$/, 'own=1'],
  [/_PREFERENCE$/, 'delta'],
  [/^OTEL_(LOG|METRICS_INCLUDE)_|ENABLE_TELEMETRY|TELEMETRY_BETA|TRACING_DETAILED|NONESSENTIAL/, '1'],
  [/^ANTHROPIC_CUSTOM_HEADERS$/, 'X-Own: 1'],
  [/_(BODY|CAPS)$/, '{}'],
  [/_MODEL(_OPTION)?$/, 'claude-sonnet-4-6'],
  [/_(CERT|CERTS|KEY|FILE)$(?<!API_KEY)|^(BASH_ENV|GIT_CONFIG_GLOBAL)$/, '/dev/null'],
  [/(DIR|HOME|PATH)$|^(TMP|TEMP)$/, '/tmp/own'],
  [/_(MS|TIMEOUT|INTERVAL|LENGTH|LIMIT|DELAY|BUDGET)$/, '60000'],
  [/_(WINDOW|CONTEXT_TOKENS)$/, '200000'],
  [/_TOKENS$/, '8000'],
  [/MAX_|_SIZE$/, '8'],
];

const valueFor = (name: string): string => VALUES.find(([pattern]) => pattern.test(name))?.[1] ?? '0';

/** These would take the session away from the mock. */
const UNTRIED = /^ANTHROPIC_(API_KEY|PROFILE|FEDERATION_RULE_ID)$|OAUTH_(TOKEN|REFRESH)/;
/** Whoever starts Claude Code sets these. Settings never could, or releases keep them from hooks whatever their source. */
const OF_HOSTS =
  /^CLAUDE_CODE_(RESUME_|REMOTE$|PROVIDER_MANAGED|DISABLE_ADMIN_ENV|OAUTH_SCOPES|OTEL_DIAG|EVEN_MORE|WARN_|PROCESS_WRAPPER|PROJECT_DIR_NAME)|^DISABLE_COMPACT$/;
/** A project may set this to 1 and not to 0, so the value that is tried here says nothing of its use. */
const ONE_WAY = 'CLAUDE_CODE_DISABLE_CRON';
const TRIED = NAMES.filter((name) => !UNTRIED.test(name));

/** Releases keep their telemetry settings from other programs, so only the debug log shows that one was dropped. */
const KEPT_FROM_HOOKS = /^OTEL_/;

function factsOf(scope: SettingsScope, environment: string, log: string): Facts {
  const received = new Map(environment.split('\0').map((entry) => entry.split(/=(.*)/s) as [string, string]));
  const warnings = log.split('\n').filter((line) => /\b(ignor|dropp)/i.test(line));
  const warnedOf = new Set(warnings.join(' ').match(/\b[A-Z][A-Z\d_]+\b/g));
  function isTakenUp(name: string): boolean {
    if (KEPT_FROM_HOOKS.test(name)) return !warnedOf.has(name);
    return valueFor(name) === SERVER ? received.has(name) : received.get(name) === valueFor(name);
  }
  return {
    [`env:${scope}`]: Object.fromEntries(
      TRIED.flatMap((name) => (OF_HOSTS.test(name) || name === ONE_WAY ? [] : [[name, isTakenUp(name)]])),
    ),
  };
}

const playOf = (scope: SettingsScope): Play => ({
  name: `settings-env-${scope}`,
  surfaces: ['sdk'],
  stage: () => ({
    scenario: inScope(
      scope,
      {
        env: Object.fromEntries(TRIED.map((name) => [name, valueFor(name)])),
        hooks: { UserPromptSubmit: [{ hooks: [{ type: 'command', command: `env -0 > ${OUT}/env` }] }] },
      },
      { mode: 'default', files: { '/tmp/prefix': '#!/bin/sh\nexec /bin/sh -c "$1"\n', '/tmp/own/.keep': '' } },
    ),
    steps: [{ say: 'hello', quit: true }],
    collect: [OUT],
    unset: TRIED.filter((name) => /^OTEL_|ENABLE_TELEMETRY/.test(name)),
  }),
  read: (steps) => factsOf(scope, textIn(steps, 'env'), textIn(steps, 'log')),
});

export const VARIABLE_PLAYS: readonly Play[] = SETTINGS_SCOPES.map(playOf);
