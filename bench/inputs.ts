// Generated inputs. The same number always gives the same rule or call.
import fs from 'node:fs';
import path from 'node:path';
import type { Call } from '../src/model/call.js';

export type Permissions = Readonly<Record<string, unknown>>;

const PROGRAMS = ['git', 'npm', 'docker', 'kubectl', 'cargo', 'gh', 'go', 'make', 'terraform', 'pnpm', 'uv'];
const VERBS = [
  'status',
  'run',
  'test',
  'build',
  'push',
  'log',
  'diff',
  'get',
  'apply',
  'install',
  'show',
  'list',
  'add',
];

const pick = <T>(items: readonly T[], n: number): T => items[n % items.length] as T;
const prefix = (n: number): string => `${pick(PROGRAMS, n)} ${pick(VERBS, n)}`;
export const times = <T>(count: number, make: (n: number) => T): T[] =>
  Array.from({ length: count }, (_, n) => make(n));

export function permissionsOf(count: number): Permissions {
  const lists = { allow: [] as string[], ask: [] as string[], deny: [] as string[] };
  for (let n = 0; n < count; n++) {
    const command = n < 100 ? prefix(n) : `${prefix(n)} task${n}`;
    const shapes = [`Bash(${command} *)`, `Bash(${command}:*)`, `Bash(${command})`, `Bash(${command} * --force)`];
    const rule = pick(
      [...shapes, `Read(./private${n}/**)`, `Edit(src/area${n}/**)`, `WebFetch(domain:host${n}.example.com)`],
      n,
    );
    lists[pick(['allow', 'allow', 'deny', 'allow', 'ask'] as const, n)].push(rule);
  }
  return lists;
}

/** Distinct for each `n`: six in ten are commands, and most of those are chains. */
export function callOf(n: number, project: string): Call {
  const relative = `src/area${n % 97}/file${n}.ts`;
  const file_path = `${project}/${relative}`;
  const bash = (command: string): Call => ({ tool: 'Bash', input: { command, description: 'Do the next step' } });
  const calls = [
    bash(`${prefix(n)} item-${n}`),
    bash(`cd ${project} && ${prefix(n)} --name=item-${n} 2>&1 | tail -20`),
    bash(`grep -rn "symbol${n}" src --include="*.ts" | head -30`),
    bash(`git add ${relative} && git commit -m "Change item ${n}"`),
    bash(`CI=1 ${prefix(n)} ${relative} > /tmp/out.txt; echo "exit: $?"`),
    bash(`ls -la ${file_path}`),
    { tool: 'Read', input: { file_path } },
    {
      tool: 'Edit',
      input: { file_path, old_string: 'const a = 1;\n'.repeat(8), new_string: 'const b = 2;\n'.repeat(9) },
    },
    { tool: 'Write', input: { file_path, content: 'export const value = "text";\n'.repeat(20) } },
    { tool: 'Grep', input: { pattern: `symbol${n}`, path: `${project}/src` } },
  ];
  return pick(calls, n);
}

export function write(file: string, text: string): string {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  return file;
}

export const jsonLines = (values: readonly unknown[]): string =>
  values.map((value) => `${JSON.stringify(value)}\n`).join('');

export function writeProject(project: string, settings: object): string {
  write(`${project}/.claude/settings.json`, JSON.stringify(settings, null, 2));
  return project;
}

const CALLS_PER_SESSION = 500;

/** Transcripts of about 1.8 kB a call, in which one call in five is new. */
export function writeHistory(folder: string, project: string, total: number): string {
  const distinct = total / 5;
  const uuid = (n: number): string => `00000000-0000-4000-8000-${String(n).padStart(12, '0')}`;
  for (let session = 0; session * CALLS_PER_SESSION < total; session++) {
    const line = (n: number, type: string, message: object, rest?: object): object => ({
      ...{ parentUuid: uuid(n), isSidechain: false, type, message, uuid: uuid(n + 1), ...rest },
      timestamp: new Date(Date.UTC(2026, 0, 1) + n * 60_000).toISOString(),
      ...{
        userType: 'external',
        entrypoint: 'cli',
        cwd: project,
        sessionId: uuid(session),
        version: '2.1.76',
        gitBranch: 'main',
      },
    });
    const turns = times(CALLS_PER_SESSION, (i) => {
      const n = session * CALLS_PER_SESSION + i;
      const { tool, input } = callOf(n % distinct, project);
      const id = `toolu_${String(n).padStart(24, '0')}`;
      const output = `src/file.ts:${n}: "a line of output"\n`.repeat(7);
      const usage = { input_tokens: 3, cache_read_input_tokens: n, output_tokens: 90, service_tier: 'standard' };
      const result = { tool_use_id: id, type: 'tool_result', content: output, is_error: false };
      return [
        line(n, 'assistant', {
          role: 'assistant',
          content: [{ type: 'tool_use', id, name: tool, input }],
          stop_reason: 'tool_use',
          usage,
        }),
        line(n, 'user', { role: 'user', content: [result] }, { toolUseResult: { stdout: output, stderr: '' } }),
      ];
    });
    const prompt = line(0, 'user', { role: 'user', content: 'Go on' }, { permissionMode: 'default' });
    write(`${folder}/${uuid(session)}.jsonl`, jsonLines([prompt, ...turns.flat()]));
  }
  return folder;
}
