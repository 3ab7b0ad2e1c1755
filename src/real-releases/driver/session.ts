// One run of a release: makes the job's calls until one leaves the session unfit for the next.
import type { Call } from '../../model/call.js';
import type { Job, JobResult, Observation } from '../types.js';
import { activate, awaitMcpTools, enter } from './circumstances.js';
import { callDuringCompaction } from './compaction.js';
import { Conversation, type Evidence, GO_ON, OPENING } from './conversation.js';
import { EventQueue, SessionFailure, until } from './events.js';
import { callTool } from './file-calls.js';
import { startRelease } from './launch.js';
import { McpStubs } from './mcp-stubs.js';
import { needsLog, readOutcome, unknown } from './outcome.js';
import { serve } from './server.js';
import { NOT_RUN } from './shell.js';
import { driverEnvironment, layOut } from './staging.js';
import type { Front } from './surface.js';
import { DecisionLog } from './telemetry.js';
import { endSubagent, endTurn } from './turn-ends.js';

/** Not a crash: the release declines to run under this setup, so no tool is on offer. */
const REFUSES_TO_START =
  /Managed settings document could not be parsed|version (?:allowed|required) by your organization|sandbox required but unavailable: the settings/;
const LOG_DELAY_MS = 5000;
/** From then on the release would act as if the setting were off. */
const NO_SANDBOX = /^(?:Sandbox is enabled but failed to initialize|bwrap): (.*)/;
/** Other tools may change the session: a skill grants tools and adds hooks, plan mode is left, a worktree entered. */
const LEAVES_SESSION_ALONE = /^(Bash|Read|Write|Edit|NotebookEdit|Grep|Glob|WebFetch|WebSearch|TodoWrite|mcp__.*)$/;

function start(job: Job, url: string, stubs: McpStubs, events: EventQueue): Front {
  const { stage, calls } = job;
  // A subagent in the background would end at a moment that cannot be seen.
  const foreground = calls.some(
    ({ event, active }) => event || (active && !stage.backgroundAgents.includes(active)),
  ) && {
    CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
  };
  const env = { ...process.env, ...driverEnvironment(url), ...foreground, ...stage.env };
  return startRelease(job, { args: stage.stubMcp ? stubs.args(url) : [], env, prompt: OPENING }, events.emit);
}

/** A Bash call that succeeds without a sign of the driver's shell was handed to a real one. */
const escapedShell = ({ tool, input }: Call, { result, prompt }: Evidence): boolean =>
  tool === 'Bash' &&
  // A terminal shows `sed -i` as an edit and makes it itself, in the sandbox's copy, as it does a Write.
  !(prompt && /^\s*sed\s/.test(String(input.command))) &&
  result?.failed === false &&
  !input.run_in_background &&
  !result.text.includes(NOT_RUN) &&
  !/background/.test(result.text);

export async function runSession(job: Job): Promise<JobResult> {
  const { stage, calls, surface } = job;
  layOut(stage);
  const events = new EventQueue();
  const log = new DecisionLog(surface === 'interactive');
  const stubs = new McpStubs(calls);
  const front = start(job, await serve(events.emit, log, stubs), stubs, events);
  const talk = new Conversation(job, events, front);
  const seen: (Evidence | Observation)[] = [];
  let cwd = stage.project;

  function last(observation: Observation): false {
    seen.push(observation);
    return false;
  }

  /** Says whether the session can take another call. */
  async function put(call: Call): Promise<boolean> {
    if ((call.cwd ?? stage.project) !== cwd) {
      cwd = call.cwd ?? stage.project;
      if (!(await enter(talk, cwd))) return last(unknown("the release did not move to the call's directory"));
    }
    if (call.during) return last(await callDuringCompaction(talk, call, log));
    if (call.event) {
      const observation = await (call.event === 'Stop' ? endTurn : endSubagent)(talk, call);
      seen.push(observation);
      if (observation.outcome === 'stop' && call.event === 'Stop') await front.say(GO_ON);
      return observation.outcome === 'stop';
    }
    const harmless = LEAVES_SESSION_ALONE.test(call.tool);
    const evidence = await callTool(talk, call, stage, { last: !harmless && surface === 'interactive' });
    const broken = NO_SANDBOX.exec(evidence.result?.text ?? '')?.[1];
    if (broken) throw new SessionFailure(`could not start its own sandbox (${broken.split('. ')[0]})`);
    if (escapedShell(call, evidence)) throw new SessionFailure('did not use the shell that runs nothing');
    seen.push(evidence);
    return evidence.result !== undefined && (harmless || evidence.result.failed);
  }

  let failure: string | undefined;
  try {
    await awaitMcpTools(talk, calls, stubs, stage.stubMcp);
    const [first] = calls as [Call];
    if (!(await activate(talk, first, stage))) seen.push(...calls.map(() => unknown(`${first.active} did not start`)));
    else for (const call of calls) if (!(await put(call))) break;
  } catch (error) {
    if (!(error instanceof SessionFailure)) throw error;
    const words = front.lastWords().trim().replace(/\s+/g, ' ').slice(-300);
    // Once a session runs, its screen holds the conversation and explains nothing.
    failure = words && !(talk.started && surface === 'interactive') ? `${error.message}: ${words}` : error.message;
    const refuses = !talk.started && REFUSES_TO_START.test(front.lastWords());
    seen.push({ outcome: refuses ? 'unavailable' : 'unknown', detail: `the release ${failure}` });
  }

  await until(() => seen.every((each) => 'outcome' in each || !needsLog(each) || log.find(each)), LOG_DELAY_MS);
  const { mode, denials } = talk.started ? await front.close() : {};
  const observations = seen.map((each) => ({
    ...('outcome' in each ? each : readOutcome(each, log.find(each), denials?.has(each.id))),
    mode,
  }));
  return { observations, failure, started: talk.started };
}
