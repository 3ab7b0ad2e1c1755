import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { readHistory } from '../../src/calls/history/index.js';
import { machine } from '../hook-runner/machine.js';

let ids = 0;
export const day = (n: number) => `2026-03-${String(n).padStart(2, '0')}T10:00:00.000Z`;
export const use = (name: string, input: object, id = `toolu_${ids++}`) => ({
  type: 'assistant',
  message: { role: 'assistant', content: [{ type: 'tool_use', id, name, input }] },
});
export const bash = (command: string, id?: string) => use('Bash', { command, description: `step ${ids}` }, id);
export const failure = (id: string, content: unknown) => ({
  type: 'user',
  message: { role: 'user', content: [{ type: 'tool_result', content, is_error: true, tool_use_id: id }] },
});
export const prompt = (permissionMode: string) => ({
  type: 'user',
  message: { role: 'user', content: 'go' },
  permissionMode,
});
export const jsonl = (lines: object[], shared = {}) =>
  lines.map((line) => `${JSON.stringify({ ...shared, ...line })}\n`).join('');
export const commandsOf = ({ calls }) => calls.map(({ input }) => input.command).sort();

export function transcripts(projectName = 'home/my.app') {
  const place = machine({}, projectName);
  const setup = {
    project: place.project,
    home: place.home,
    managedDir: place.at('managed'),
    platform: process.platform,
  };
  const common = (cwd = place.project) => ({
    timestamp: day(1),
    entrypoint: 'cli',
    cwd,
    sessionId: cwd,
    version: '2.1.200',
  });
  function session(lines: object[], { start = place.project, name = `${ids++}.jsonl`, ...shared } = {}) {
    const encoded = start.replace(/[^a-zA-Z0-9]/g, '-');
    const file = `home/.claude/projects/${encoded.length > 200 ? `${encoded.slice(0, 200)}-tzk11l` : encoded}/${name}`;
    place.write(file, jsonl(lines, { ...common(start), ...shared }));
    return place.at(file);
  }
  const readText = (text: string | Buffer) => {
    fs.writeFileSync(place.at('given.jsonl'), text);
    return readHistory({ setup, paths: [place.at('given.jsonl')] });
  };
  return {
    ...place,
    options: setup,
    git: gitIn(place.project),
    session,
    common,
    readText,
    read: (options = {}) => readHistory({ setup, ...options }),
  };
}

export const gitIn = (cwd: string) => (command: string) =>
  execFileSync('git', `-c user.name=a -c user.email=a@example.com ${command}`.split(' '), {
    cwd,
    env: { PATH: process.env.PATH },
    stdio: 'pipe',
    encoding: 'utf8',
  }).trim();
