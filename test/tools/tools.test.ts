import { describe, expect, it } from 'vitest';
import { toolRemoval } from '../../src/engine/tools/availability.js';
import { judgeTool, matchesCondition } from '../../src/engine/tools/judge.js';
import { contextOf, PROJECT, withRules } from '../paths/support.js';

const judge = (tool, input, permissions = {}, more = {}) =>
  judgeTool({ tool, input }, contextOf(withRules(permissions), more));

describe('a tool that is not modelled', () => {
  it.each(['Teleport', 'PowerShell', 'constructor'])('%s is unknown', (tool) => {
    expect(judge(tool, { command: 'dir' }).outcome).toBe('unknown');
  });

  it('still obeys a rule that names it', () => {
    expect(judge('Teleport', {}, { ask: ['Teleport'] }).step).toBe('ask-rule');
    expect(toolRemoval('PowerShell', contextOf(withRules({ deny: ['PowerShell'] })))?.by).toMatchObject({
      text: 'PowerShell',
    });
  });
});

it('judges an Edit of a missing file by its permissions', () => {
  const input = { file_path: `${PROJECT}/missing.ts`, old_string: 'a', new_string: 'b' };
  expect(judge('Edit', input, { allow: ['Edit(*.ts)'] })).toMatchObject({
    outcome: 'allow',
    by: { text: 'Edit(*.ts)' },
  });
});

it('does not let an allow rule answer for the user', () => {
  expect(judge('ExitPlanMode', {}, { allow: ['ExitPlanMode'] }).step).toBe('needs-user');
});

it('takes Task for Agent in rules and calls', () => {
  expect(toolRemoval('Agent', contextOf(withRules({ deny: ['Task'] })))?.by).toMatchObject({ text: 'Task' });
  expect(judge('Task', { subagent_type: 'Plan' }, { deny: ['Agent(Plan)'] }).outcome).toBe('deny');
});

it('keeps Grep on Windows', () => {
  expect(toolRemoval('Grep', contextOf({}))).toBeDefined();
  expect(toolRemoval('Grep', contextOf({}, { options: { platform: 'win32' } }))).toBeUndefined();
});

describe('a parameter rule', () => {
  it('covers Bash despite an allow rule', () => {
    const rules = { allow: ['Bash'], deny: ['Bash(run_in_background:true)'] };
    expect(judge('Bash', { command: 'make', run_in_background: true }, rules).outcome).toBe('deny');
    expect(judge('Bash', { command: 'make', run_in_background: false }, rules).outcome).toBe('allow');
  });

  it("cannot name a tool's main field", () => {
    expect(judge('Read', { file_path: `${PROJECT}/a` }, { deny: ['Read(file_path:*a)'] }).outcome).toBe('allow');
  });
});

it.each([
  ['example.*', 'example.org', 'allow'],
  ['example.*', 'example.other.org', 'ask'],
  ['*.example.test', 'a.b.example.test', 'allow'],
  ['*example.test', 'a.example.test', 'ask'],
  ['Example.test.', 'example.test:8080', 'allow'],
  ['*', 'a.example.test', 'allow'],
])('WebFetch(domain:%s) on %s: %s', (domain, host, outcome) => {
  expect(judge('WebFetch', { url: `https://${host}/` }, { allow: [`WebFetch(domain:${domain})`] }).outcome).toBe(
    outcome,
  );
});

describe('the lists of MCP servers', () => {
  const removedBy = (server, managed) =>
    toolRemoval(`mcp__${server}__get`, contextOf({ settings: { managed } }))?.by?.key;

  it('remove the tools of a server that is denied or not allowed', () => {
    const managed = {
      allowedMcpServers: [{ serverName: 'a' }, { serverName: 'b' }],
      deniedMcpServers: [{ serverName: 'b' }],
    };
    expect(['a', 'b', 'c'].map((server) => removedBy(server, managed))).toEqual([
      undefined,
      'deniedMcpServers',
      'allowedMcpServers',
    ]);
  });

  it.each([
    ['allowedMcpServers', 'https://*.example.test/*', 'https://mcp.example.test/v1', false],
    ['allowedMcpServers', 'https://*.example.test/*', 'https://other.test/.example.test/', true],
    ['allowedMcpServers', 'https://mcp.example.test/*', '${SET_IN_THE_SHELL}/v1', false],
    ['deniedMcpServers', 'https://mcp.example.test/*', '${SET_IN_THE_SHELL}/v1', false],
    ['deniedMcpServers', '${SET_IN_THE_SHELL}/*', '${SET_IN_THE_SHELL}/v1', true],
  ])('%s with %s, for a server at %s', (list, serverUrl, url, isRemoved) => {
    const files = { '.mcp.json': JSON.stringify({ mcpServers: { db: { type: 'http', url } } }) };
    const context = contextOf({ files, settings: { managed: { [list]: [{ serverUrl }] } } });
    expect(toolRemoval('mcp__db__get', context)?.by?.key).toBe(isRemoved ? list : undefined);
  });

  it('remove nothing that an entry for a URL may allow', () => {
    expect(removedBy('c', { allowedMcpServers: [{ serverUrl: 'https://example.test/*' }] })).toBeUndefined();
  });
});

it.each([
  ['Grep', 'todo*', { pattern: 'todos', path: 'src' }, true],
  ['Grep', 'src/**', { pattern: 'x', path: 'src/a' }, false],
  ['WebFetch', 'domain:example.test', { url: 'https://example.test' }, false],
  ['Agent', 'Explore', { subagent_type: 'Explore' }, false],
])("a hook's if of %s(%s)", (tool, content, input, expected) => {
  expect(matchesCondition({ tool, content }, PROJECT, { tool, input }, contextOf({}))).toBe(expected);
});
