// Lays a stage out inside the sandbox, where every write is thrown away.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { BIN, SHELL } from '../places.js';
import { SERVER } from '../script.js';
import type { Stage } from '../types.js';
import { SHELL_SCRIPT } from './shell.js';
import { telemetryEnvironment } from './telemetry.js';

const API_KEY = 'mock-key';

export function writeFile(file: string, text: string): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
}

export function layOut({ project, files, links = {}, repository, state }: Stage): void {
  const onboarded = { hasCompletedOnboarding: true, customApiKeyResponses: { approved: [API_KEY], rejected: [] } };
  fs.mkdirSync(project, { recursive: true });
  for (const [file, text] of Object.entries({ ...files, [SHELL]: SHELL_SCRIPT })) writeFile(file, text);
  writeFile(state.file, JSON.stringify({ ...state.value, ...onboarded }));
  for (const [link, target] of Object.entries(links)) {
    fs.mkdirSync(path.dirname(link), { recursive: true });
    fs.symlinkSync(target, link);
  }
  if (repository) execFileSync('git', ['init', '-q', repository], { stdio: 'ignore' });
}

export const withServer = <T>(value: T, url: string): T => JSON.parse(JSON.stringify(value).replaceAll(SERVER, url));

/** The environment that ties a release to the driver's server at `url`. */
export const driverEnvironment = (url: string): Record<string, string> => ({
  ANTHROPIC_BASE_URL: url,
  ANTHROPIC_API_KEY: API_KEY,
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  DISABLE_AUTOUPDATER: '1',
  ENABLE_TOOL_SEARCH: 'false',
  // The request for a suggestion repeats the conversation, and would pass for its next step.
  CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION: 'false',
  // Has the release ask the model for auto mode's check, where it would ask the service.
  CLAUDE_CODE_AUTO_MODE_SERVER: '0',
  MCP_CONNECTION_NONBLOCKING: '0',
  CLAUDE_CODE_SHELL: SHELL,
  SHELL,
  PATH: `${BIN}:${process.env.PATH}`,
  ...telemetryEnvironment(url),
});
