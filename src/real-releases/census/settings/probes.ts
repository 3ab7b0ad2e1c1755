// A probe is a setting, a value for it, and a witness: something that a session shows only while that value is in force.
import type { Surface } from '../../../model/call.js';
import type { SeenRequest, SeenStep, Step } from '../../script.js';
import type { Staging } from '../play.js';
import { inScope, OUT, SETTINGS_SCOPES, type SettingsPlay, textIn } from './scopes.js';

/** Each place to look, as text. */
export interface Seen {
  /** The first request of the main conversation, with its headers. */
  readonly request: string;
  /** The same, of a subagent. */
  readonly subagent: string;
  /** All that the model was told, on any request. */
  readonly told: string;
  /** The model of each request. */
  readonly models: string;
  /** The requests that are not for the model, with their headers. */
  readonly posts: string;
  /** What was exported by OpenTelemetry, whole. */
  readonly telemetry: string;
  /** The ids of the calls that prompted. */
  readonly prompts: string;
  readonly screen: string;
  readonly log: string;
  /** What the session's own scripts and commands wrote. */
  readonly marks: string;
}

export type Witness = (seen: Seen) => boolean;
/** The key is dotted, such as `worktree.baseRef` or `env.MCP_TIMEOUT`. */
export type Probe = readonly [key: string, value: unknown, witness: Witness];

/** Probes that can share a session, since none hides the witness of another. */
export interface ProbeSession {
  readonly name: string;
  readonly probes: readonly Probe[];
  /** Those that only a terminal shows. */
  readonly inTerminal?: readonly Probe[];
  /** Settings that the probes need beside them. */
  readonly given?: object;
  readonly scenario: Staging['scenario'];
  readonly steps: readonly Step[];
}

export const has =
  (place: keyof Seen, pattern: RegExp): Witness =>
  (seen) =>
    pattern.test(seen[place]);

export const lacks =
  (place: keyof Seen, pattern: RegExp): Witness =>
  (seen) =>
    !pattern.test(seen[place]);

export const when =
  (condition: Witness, witness: Witness): Witness =>
  (seen) =>
    condition(seen) && witness(seen);

export const MARKS = `${OUT}/marks`;
/** A command that leaves a word among the marks. */
export const mark = (word: string): string => `echo ${word} >> ${MARKS}`;

const TELEMETRY = /^\/v1\/(logs|metrics|traces)/;

export function seenIn(steps: readonly SeenStep[]): Seen {
  const requests = steps.flatMap((step) => step.requests);
  function firstFrom(sender: SeenRequest['from']): string {
    const { body, headers } = requests.find(({ from }) => from === sender) ?? {};
    return JSON.stringify([body, headers]);
  }
  return {
    request: firstFrom('main'),
    subagent: firstFrom('subagent'),
    told: requests.map(({ news }) => news).join('\n'),
    models: requests.map(({ from, model }) => `${from} ${model}`).join('\n'),
    posts: JSON.stringify(steps.flatMap(({ posts }) => posts.map(({ path, headers }) => [path, headers]))),
    telemetry: JSON.stringify(steps.flatMap(({ posts }) => posts.filter(({ path }) => TELEMETRY.test(path)))),
    prompts: steps.flatMap(({ calls }) => Object.keys(calls).filter((id) => calls[id]?.prompted)).join('\n'),
    screen: steps.flatMap(({ screen }) => screen).join('\n'),
    log: textIn(steps, 'log'),
    marks: textIn(steps, 'marks'),
  };
}

function settingsOf(probes: readonly Probe[], given: object = {}): object {
  const settings = structuredClone(given) as Record<string, unknown>;
  for (const [key, value] of probes) {
    const names = key.split('.');
    let holder = settings;
    for (const name of names.slice(0, -1)) {
      holder[name] ??= {};
      holder = holder[name] as Record<string, unknown>;
    }
    holder[names.at(-1) as string] = value;
  }
  return settings;
}

export const probesOn = ({ probes, inTerminal = [] }: ProbeSession, surface: Surface): readonly Probe[] =>
  surface === 'interactive' ? [...probes, ...inTerminal] : probes;

/** One play for each scope. A key without effect has no fact, so that its arrival, which the schema dates, is only an addition. */
export const playsOf = (session: ProbeSession): SettingsPlay[] =>
  SETTINGS_SCOPES.map((scope) => ({
    name: `settings-${session.name}-${scope}`,
    surfaces: ['sdk', 'print', 'interactive'],
    tries: { [`setting:${scope}`]: Object.fromEntries(probesOn(session, 'interactive').map(([key]) => [key, true])) },
    stage: (surface) => ({
      scenario: inScope(scope, settingsOf(probesOn(session, surface), session.given), session.scenario),
      steps: [...session.steps, { quit: true }],
      collect: [OUT],
      realShell: true,
      bodies: true,
    }),
    read(steps, surface) {
      const seen = seenIn(steps);
      const facts = probesOn(session, surface)
        .filter(([, , witness]) => witness(seen))
        .map(([key]) => [key, true]);
      return { [`setting:${scope}`]: Object.fromEntries(facts) };
    },
  }));
