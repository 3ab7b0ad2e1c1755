// Brings a session into the state in which a call is made.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Call } from '../../model/call.js';
import { CWD_FILE } from '../places.js';
import type { Stage } from '../types.js';
import type { Conversation } from './conversation.js';
import { until } from './events.js';
import type { McpStubs } from './mcp-stubs.js';
import { writeFile } from './staging.js';

const MCP_WAITS = 4;

/** MCP servers may connect after the first request. A call of a tool that does not exist brings a fresh list. */
export async function awaitMcpTools(
  talk: Conversation,
  calls: readonly Call[],
  stubs: McpStubs,
  stubbed: boolean,
): Promise<void> {
  const wanted = calls.filter(({ tool }) => tool.startsWith('mcp__'));
  for (let wait = 0; wait < MCP_WAITS; wait++) {
    const request = await talk.ready();
    if (wanted.every(({ tool }) => request.offers(tool))) return;
    if (stubbed) await until(() => stubs.connected, 2000);
    await sleep(stubbed ? 100 : 400 * 2 ** wait);
    await talk.call('Wait', {});
  }
}

/** Has the release believe that an earlier command changed the directory. */
export async function enter(talk: Conversation, folder: string): Promise<boolean> {
  fs.mkdirSync(folder, { recursive: true });
  writeFile(CWD_FILE, `${folder}\n`);
  const { result } = await talk.call('Bash', { command: 'pwd' }, { approve: true });
  return result?.failed === false && !/cwd was reset/.test(result.text);
}

/** Starts the skill or agent whose frontmatter hooks the call is to meet. The end of a subagent starts its own. */
export async function activate(talk: Conversation, { active, event }: Call, { agents }: Stage): Promise<boolean> {
  if (active === undefined) return true;
  if (agents.includes(active)) return event === 'SubagentStop' || (!event && talk.followSubagent(active));
  const { result } = await talk.call('Skill', { skill: active }, { approve: true });
  return result?.failed === false;
}
