import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { WORTH_A_THREAD } from '../../src/calls/history/index.js';
import { MAX_LINE_BYTES } from '../../src/calls/history/lines.js';
import { check } from '../../src/index.js';
import { InputError } from '../../src/support/errors.js';
import { bash, commandsOf, day, failure, jsonl, prompt, transcripts, use } from './support.js';

test('counts distinct calls, most frequent first, each in its folder, mode and surface', async () => {
  const { session, read, project } = transcripts();
  const repeated = bash('ls');
  session([prompt('default'), bash('make'), repeated, { ...bash('ls'), timestamp: day(3) }]);
  session(
    [
      prompt('default'),
      repeated,
      { type: 'permission-mode', permissionMode: 'auto' },
      { ...bash('ls'), cwd: `${project}/src` },
    ],
    { entrypoint: 'sdk-cli', timestamp: day(2) },
  );
  const { calls, ...rest } = await read();
  expect(rest).toMatchObject({ total: 4, files: 2, skippedLines: 0 });
  expect(calls).toMatchObject([
    {
      input: { command: 'ls' },
      origin: 'history',
      count: 2,
      lastSeen: day(3),
      cwd: project,
      mode: 'default',
      surface: 'interactive',
    },
    { input: { command: 'ls' }, count: 1, cwd: `${project}/src`, mode: 'auto', surface: 'print' },
    { input: { command: 'make' }, count: 1 },
  ]);
  expect((await read({ since: new Date(day(2)) })).total).toBe(3);
});

test("a subagent's calls count once, in the mode that its session had then", async () => {
  const { session, read } = transcripts();
  const both = bash('both');
  const embedded = (message: object) => ({ type: 'progress', data: { type: 'agent_progress', message } });
  session(
    [prompt('acceptEdits'), embedded(both), embedded(bash('embedded')), { ...prompt('plan'), timestamp: day(5) }],
    { name: 'z.jsonl' },
  );
  session([both, bash('nested')], {
    name: 'z/subagents/workflows/w/agent-1.jsonl',
    isSidechain: true,
    timestamp: day(2),
  });
  session([bash('beside')], { name: 'agent-2.jsonl', isSidechain: true, timestamp: day(6) });
  const { calls, total } = await read();
  expect(total).toBe(4);
  expect(Object.fromEntries(calls.map(({ input, mode }) => [input.command, mode]))).toEqual({
    both: 'acceptEdits',
    embedded: 'acceptEdits',
    nested: 'acceptEdits',
    beside: 'plan',
  });
});

test('plan mode ends when the plan is accepted', async () => {
  const { session, read } = transcripts();
  const turnedDown = [use('ExitPlanMode', {}, 'a'), failure('a', "The user doesn't want to proceed")];
  session([
    prompt('acceptEdits'),
    prompt('plan'),
    ...turnedDown,
    bash('still'),
    use('ExitPlanMode', {}),
    bash('after'),
  ]);
  const { calls } = await read({ refusals: false });
  expect(calls.filter(({ tool }) => tool === 'Bash').map(({ mode }) => mode)).toEqual(['plan', 'acceptEdits']);
});

describe('which sessions are the project’s', () => {
  test('those in its subfolders, and no other project, however alike its name', async () => {
    const { session, read, project, home, write } = transcripts();
    write('home/my.app/vendor/.git/HEAD', '');
    const starts = [
      project,
      `${project}/src`,
      `${home}/my-app`,
      `${project}-src`,
      `${project}2`,
      `${project}/vendor`,
      home,
    ];
    for (const start of starts) session([bash(start)], { start });
    expect(commandsOf(await read())).toEqual([project, `${project}/src`]);
    expect(commandsOf(await read({ paths: [`${home}/.claude/projects`] }))).toHaveLength(2);
  });

  test('a long path with other letters', async () => {
    const { session, read, project } = transcripts(`home/é ${'long'.repeat(50)}`);
    session([bash('ours')]);
    session([bash('theirs')], { start: `${project}er` });
    expect(commandsOf(await read())).toEqual(['ours']);
  });

  test('worktrees, whose paths become the project’s', async () => {
    const { session, read, project, at, git } = transcripts();
    for (const command of ['init', 'commit --allow-empty -m a', 'worktree add ../topic']) git(command);
    for (const start of [at('home/topic'), `${project}/.claude/worktrees/gone`])
      session([use('Read', { file_path: `${start}/a` })], { start });
    expect((await read()).calls).toMatchObject([{ input: { file_path: `${project}/a` }, cwd: project, count: 2 }]);
  });
});

describe('a worktree that was removed', () => {
  function repository() {
    const place = transcripts();
    for (const command of ['init -b main', 'commit --allow-empty -m a']) place.git(command);
    return place;
  }

  test.each([
    ['by its branch', 'home/my.app-login', 'fix/login', []],
    ['by its packed branch', 'home/elsewhere', 'fix/login', ['pack-refs --all']],
    ['by the folder of a worktree manager', 'home/tool/workspaces/my.app/oslo', 'oslo', ['branch -D oslo']],
    ['by a folder beside the project', 'home/my.app-worktrees/a', 'a', ['branch -D a']],
    ['inside the project', 'home/my.app/.worktrees/a', 'a', ['branch -D a']],
  ])('is known %s', async (_, folder, gitBranch, afterwards) => {
    const { session, read, project, at, git } = repository();
    const start = at(folder);
    for (const command of [`worktree add -b ${gitBranch} ${start}`, `worktree remove ${start}`, ...afterwards])
      git(command);
    session([use('Read', { file_path: `${start}/a` })], { start, gitBranch });
    expect((await read()).calls).toMatchObject([{ input: { file_path: `${project}/a` }, cwd: project }]);
  });

  test('is not a subfolder that was deleted', async () => {
    const { session, read, project, git } = repository();
    git('branch topic');
    session([bash('ls')], { start: `${project}/old`, gitBranch: 'topic' });
    expect((await read()).calls).toMatchObject([{ cwd: `${project}/old` }]);
  });

  test('is not another project that was deleted, nor one that has a branch of the same name', async () => {
    const { session, read, at, git, write } = repository();
    git('branch topic');
    write('home/other/a', '');
    session([bash('deleted')], { start: at('home/my.app-old'), gitBranch: 'main' });
    session([bash('managed')], { start: at('home/tool/workspaces/other/oslo'), gitBranch: 'oslo' });
    session([bash('alive')], { start: at('home/other'), gitBranch: 'topic' });
    expect(commandsOf(await read())).toEqual([]);
  });
});

test('a folder that CLAUDE_CODE_PROJECT_DIR_NAME named holds sessions of several projects', async () => {
  const { write, read, common, home } = transcripts();
  write('home/.claude/projects/work/a.jsonl', jsonl([bash('ours')], common()));
  write('home/.claude/projects/work/b.jsonl', jsonl([bash('theirs')], common(`${home}/other`)));
  expect(commandsOf(await read())).toEqual(['ours']);
});

test('every call is replayed or counted as left out', async () => {
  const { session, read } = transcripts();
  const agent = use('Agent', { description: 'look', prompt: 'look around' });
  session([{ ...bash('old'), timestamp: day(1) }, agent, use('Read', { path: 'a' }), use('Bash', 'ls')], {
    timestamp: day(3),
  });
  expect(await read({ since: new Date(day(2)) })).toMatchObject({
    calls: [{ tool: 'Agent' }],
    total: 1,
    malformed: 2,
    tooOld: 1,
  });
});

test('says where it looked, and what each place held', async () => {
  const { session, read, write, at, common, home } = transcripts();
  expect((await read()).searched).toEqual([{ path: `${home}/.claude/projects`, given: false, files: 0, calls: 0 }]);
  write('logs/a.jsonl', jsonl([prompt('default')], common()));
  const paths = [at('logs'), session([bash('ls')])];
  expect((await read({ paths })).searched).toEqual([
    { path: paths[0], given: true, files: 1, calls: 0 },
    { path: paths[1], given: true, files: 1, calls: 1 },
  ]);
});

describe('a stream-json log from another machine', () => {
  const root = '/home/runner/work/app';
  const log = [
    { type: 'system', subtype: 'init', cwd: root, permissionMode: 'dontAsk', claude_code_version: '2.1.76' },
    use('Write', { file_path: `${root}/a`, content: '' }, 'a'),
    failure('a', 'a bare reason'),
    bash(`cat ${root}/b ${root}2/c /srv${root}`),
    { type: 'result', permission_denials: [{ tool_name: 'Write', tool_use_id: 'a' }] },
  ];
  test.each([
    ['as lines', jsonl(log)],
    ['as one array', JSON.stringify(log, null, 2)],
    ['with a byte order mark, CRLF and blank lines', `\uFEFF${jsonl(log).replaceAll('\n', '\r\n\r\n')}`],
    ['without a last line break', jsonl(log).trim()],
  ])('is mapped onto the project, %s', async (_, text) => {
    const { readText, project, home } = transcripts();
    expect(await readText(text)).toMatchObject({
      skippedLines: 0,
      calls: [
        { input: { file_path: `${project}/a` }, cwd: project, mode: 'dontAsk', surface: 'print' },
        { input: { command: `cat ${project}/b ${home}/work/app2/c /srv${root}` } },
      ],
      refusals: [{ call: { tool: 'Write' }, version: '2.1.76', text: 'a bare reason' }],
    });
  });
});

test('a transcript from Windows is mapped onto the project', async () => {
  const { readText, common, project, home } = transcripts();
  const lines = [
    use('Read', { file_path: 'c:\\Users\\dev\\app\\src\\a.ts' }),
    use('Read', { file_path: 'C:\\Users\\dev\\.ssh\\config' }),
    bash('cat /c/Users/dev/app/b'),
  ];
  expect((await readText(jsonl(lines, common('C:\\Users\\dev\\app')))).calls).toMatchObject([
    { input: { file_path: `${project}/src/a.ts` }, cwd: project },
    { input: { file_path: `${home}/.ssh/config` } },
    { input: { command: `cat ${project}/b` } },
  ]);
});

test('file contents are kept only for a tool that a hook sees', async () => {
  const { session, read } = transcripts();
  session(['one', 'two'].map((word) => use('Write', { file_path: '/a', content: word.repeat(200_000) })));
  expect((await read({ unhooked: [] })).calls.map(({ input }) => input.content.length)).toEqual([600_000, 600_000]);
  expect((await read({ unhooked: ['Write', 'Edit', 'Read'] })).calls).toMatchObject([
    { count: 2, input: { file_path: '/a', content: 'x\n' } },
  ]);
});

test('lists refusals, latest first, and the versions in order', async () => {
  const { session, read } = transcripts();
  const attempt = (id: string, content: unknown, rest = {}) => [bash(id, id), { ...failure(id, content), ...rest }];
  session([...attempt('hook', [{ type: 'text', text: 'PreToolUse:Bash hook error: no' }])], {
    version: '2.1.272',
    timestamp: day(9),
  });
  session([
    ...attempt('rule', 'Permission to use Bash with command rule has been denied.'),
    ...attempt('failed', 'Exit code 1\nPermission to use it has been denied.'),
    ...attempt('user', "The user doesn't want to proceed with this tool use."),
    ...attempt('host', 'no', { permissionDecision: { decision: 'reject', source: 'user_reject' } }),
  ]);
  const { refusals, versions } = await read();
  expect(refusals.map(({ call, version }) => [call.input.command, version])).toEqual([
    ['hook', '2.1.272'],
    ['rule', '2.1.200'],
  ]);
  expect(versions).toEqual([
    { version: '2.1.200', firstSeen: day(1), lastSeen: day(1) },
    { version: '2.1.272', firstSeen: day(9), lastSeen: day(9) },
  ]);
});

describe('bad input', () => {
  test('a folder of transcripts that cannot be read is an error', async () => {
    const { session, read } = transcripts();
    session([bash('ls')]);
    // Root can read any folder, whatever its mode.
    const listing = vi.spyOn(fs, 'readdirSync').mockImplementation(() => {
      throw Object.assign(new Error(), { code: 'EACCES' });
    });
    const error = await read().catch((thrown) => thrown);
    listing.mockRestore();
    expect(error.message).toMatch(/projects: cannot be read \(EACCES\)/);
  });

  test('torn lines are counted, and unknown lines and quoted calls do no harm', async () => {
    const { readText, common } = transcripts();
    const whole = jsonl(
      [bash('a'), { type: 'new-kind', message: bash('quoted').message }, use('Bash', {}), bash('b')],
      common(),
    );
    const history = await readText(`${whole}${whole.slice(0, 150)}\n${whole}${whole.slice(0, 20)}`);
    expect([commandsOf(history), history.total, history.skippedLines]).toEqual([['a', 'b'], 2, 2]);
  });

  test('what is given must be there, and be a log', async () => {
    const { read, readText, at, project } = transcripts();
    await expect(read({ paths: [at('none')] })).rejects.toThrow(/none: no such file/);
    await expect(read({ paths: [project] })).rejects.toThrow(/holds no transcript/);
    await expect(readText('plain words\n')).rejects.toThrow(/given.jsonl: is not a transcript/);
    await expect(readText(Buffer.from(jsonl([bash('a')]), 'utf16le'))).rejects.toThrow(/UTF-8/);
    await expect(readText(Buffer.alloc(MAX_LINE_BYTES + 1, 'x'))).rejects.toThrow(/over the limit of 64 MiB/);
  });

  test('no value in any field, and no cut, breaks the reader or loses the lines before it', async () => {
    const { readText, common } = transcripts();
    const good = jsonl([bash('kept')], common());
    const samples = jsonl(
      [
        prompt('plan'),
        bash('x', 'x'),
        failure('x', [{ text: 'no' }]),
        { type: 'progress', data: { message: bash('y') } },
      ],
      common(),
    );
    const fields = [...new Set(samples.match(/(?<=")\w+(?=":)/g))];
    const mangle = (field: string, value: unknown) =>
      jsonl(
        samples
          .trim()
          .split('\n')
          .map((line) => JSON.parse(line, (key, old) => (key === field ? value : old))),
      );
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...fields), fc.jsonValue(), fc.nat(2000), async (field, value, cut) => {
        const history = await readText(good + mangle(field, value).slice(0, cut)).catch((error) => error);
        expect(history).not.toBeInstanceOf(InputError);
        expect(commandsOf(history)).toContain('kept');
      }),
      { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 300) },
    );
  });
});

describe('a history long enough for a thread of its own', () => {
  const output = { type: 'user', message: { role: 'user', content: 'x'.repeat(WORTH_A_THREAD) } };

  function twoSessions(padding: object[]) {
    const place = transcripts();
    place.write('home/my.app/.claude/settings.json', JSON.stringify({ permissions: { deny: ['Bash(git push *)'] } }));
    place.session([prompt('default'), bash('make', 'a'), bash('env git push', 'b'), ...padding], { name: 'a.jsonl' });
    const later = [bash('env git push', 'b'), { ...bash('env git push', 'c'), timestamp: day(5) }, bash('ls', 'd')];
    place.session([prompt('default'), ...later, failure('d', 'Permission to use Bash has been denied.')]);
    return place;
  }
  const figures = (calls) => calls.map(({ input, count, lastSeen }) => [input.command, count, lastSeen]);

  test('is counted as a short one is', async () => {
    const [long, short] = [await twoSessions([output]).read(), await twoSessions([]).read()];
    expect(figures(long.calls)).toEqual(figures(short.calls));
    expect(figures(long.calls)[0]).toEqual(['env git push', 2, day(5)]);
    expect(long).toMatchObject({
      total: 4,
      files: 2,
      versions: short.versions,
      refusals: [{ call: { tool: 'Bash' } }],
    });
  });

  test('is reported with its final counts, although its calls are judged as they are found', async () => {
    const { project, home, at } = twoSessions([output]);
    const { calls, checked } = await check({ project, home, managedDir: at('managed'), from: '2.1.76' });
    expect(figures(calls.filter(({ origin }) => origin === 'history'))).toEqual([['env git push', 2, day(5)]]);
    expect(checked).toMatchObject({ historyTotal: 4, calls: { history: 3 } });
  });

  test('is refused with the cause when it is no transcript', async () => {
    const refused = transcripts().readText(`${'x'.repeat(WORTH_A_THREAD)}\n`);
    await expect(refused).rejects.toThrow(InputError);
    await expect(refused).rejects.toThrow(/given.jsonl: is not a transcript/);
  });

  test('skips a call that is nested too deep to pass between threads', async () => {
    const { readText, common } = transcripts();
    const deep = jsonl([bash('pwd')], common()).replace(/"step \d+"/, `${'['.repeat(9000)}${']'.repeat(9000)}`);
    const history = await readText(jsonl([bash('ls'), output], common()) + deep);
    expect([commandsOf(history), history.skippedLines]).toEqual([['ls'], 1]);
  });
});
