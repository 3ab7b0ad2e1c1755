import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI, makeProject } from './support/project.js';
import { canTestSandbox } from './support/sandbox.js';

const PAGES = ['README.md', ...fs.readdirSync('docs').map((name) => `docs/${name}`)];
const textOf = (page) => fs.readFileSync(page, 'utf8');
const blocksOf = (page, language) =>
  [...textOf(page).matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms'))].map(([, body]) => body);

/** A copy of the examples, with the command on PATH and the library installed. */
function workspace() {
  const project = makeProject(undefined, {
    '../bin/cc-upgrade-check': `#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@" --managed-dir ../managed\n`,
    'node_modules/.keep': '',
  });
  fs.cpSync('examples', `${project.options.project}/examples`, { recursive: true });
  fs.symlinkSync(process.cwd(), `${project.options.project}/node_modules/cc-upgrade-check`);
  const run = (...argv) =>
    spawnSync(argv[0], argv.slice(1), {
      cwd: project.options.project,
      env: { ...project.env, COLUMNS: '100' },
      encoding: 'utf8',
    });
  return { ...project, run };
}

describe.each(PAGES)('%s', (page) => {
  // `verify` downloads releases; the live tests cover it.
  const commands = blocksOf(page, 'sh').flatMap(
    (block) => block.match(/^cc-upgrade-check(?! verify)(?:.*\\\n)*.*/gm) ?? [],
  );
  // An example with hooks ends otherwise where they cannot be contained.
  test.each(commands.filter((command) => canTestSandbox || !command.includes('examples/')))('%s', (command) => {
    const { status, stdout, stderr } = workspace().run('sh', '-c', command);
    expect({ status, stderr }).toMatchObject({ status: Number(/# exits (\d)/.exec(command)?.[1] ?? 0) });
    expect(stdout).not.toBe('');
  });

  test.each(blocksOf(page, 'js'))('library example %#', (source) => {
    const { write, run, options } = workspace();
    write('example.mjs', source.replaceAll('project:', `managedDir: '${options.managedDir}', project:`));
    expect(run(process.execPath, 'example.mjs')).toMatchObject({
      status: 0,
      stderr: '',
      stdout: expect.stringMatching(/./),
    });
  });

  test('links lead somewhere', () => {
    const links = [...textOf(page).matchAll(/\]\((?!https?:|#)([^)#\s]+)[^)]*\)/g)].map(([, link]) => link);
    expect(links.filter((link) => !fs.existsSync(path.join(path.dirname(page), link)))).toEqual([]);
  });
});

test("the README's report is a real one", () => {
  const { scripts } = JSON.parse(textOf('package.json'));
  const { stdout } = workspace().run(
    'sh',
    '-c',
    `cc-upgrade-check ${/cli\.js (.*)/.exec(scripts.demo)[1]} --hooks run`,
  );
  expect(stdout).toContain(blocksOf('README.md', 'text')[0]);
});

test('the reference names every flag', () => {
  const { run } = workspace();
  const helps = ['', 'explain', 'changes', 'fix', 'setup', 'verify', 'notice', 'supports'].map(
    (command) => run('sh', '-c', `cc-upgrade-check ${command} --help`).stdout,
  );
  const flags = new Set(helps.join('').match(/(?<=^ {2}(?:-\w, )?)--[\w-]+/gm));
  expect(flags.size).toBeGreaterThan(20);
  expect([...flags].filter((flag) => !textOf('docs/reference.md').includes(flag))).toEqual([]);
});
