import { expect, test } from 'vitest';
import { stepsIn } from '../../scripts/action/workflow.js';
import { makeProject } from '../support/project.js';

function stepWith(inputs, files) {
  const step = { uses: 'anthropics/claude-code-action@v1', with: { prompt: 'Review', ...inputs } };
  const workflow = { env: { TOOLS: 'Read' }, jobs: { a: { steps: [{ run: 'make' }, step] }, b: { uses: './x.yml' } } };
  return stepsIn('w.yml', makeProject(undefined, { 'w.yml': workflow, ...files }).options.project)[0];
}

test.each([
  ['--model opus --allowedTools "Bash(gh pr view:*),Read"', ['--allowedTools=Bash(gh pr view:*),Read']],
  [`--disallowed-tools Edit 'Bash(rm *)'\n--max-turns 3`, ['--disallowed-tools=Edit', '--disallowed-tools=Bash(rm *)']],
  ['# --allowedTools Bash\n--permission-mode=plan', ['--permission-mode=plan']],
  ['--dangerously-skip-permissions --hooks run --output json=x', ['--dangerously-skip-permissions']],
  [`--append-system-prompt "Never use --add-dir /" --model \${{ inputs.model }}`, []],
  ['--allowedTools ${{ env.TOOLS }}', ['--allowedTools=Read']],
  ['--allowedTools "Bash(gh pr diff ${{ github.event.number }})"', ['--allowedTools=Bash(gh pr diff EXPRESSION)']],
])('claude_args %j', (claude_args, flags) => {
  expect(stepWith({ claude_args })).toMatchObject({ name: 'w.yml#a', flags: ['--surface=print', ...flags], gaps: [] });
});

test.each([
  { claude_args: '--allowedTools "Read,${{ inputs.tools }}"' },
  { claude_args: '--model opus ${{ inputs.more }}' },
  { claude_args: '--setting-sources user' },
  { settings: '${{ steps.make.outputs.settings }}' },
])('%j is a gap', (inputs) => {
  expect(stepWith(inputs).gaps).toHaveLength(1);
});

test('without a prompt, the action accepts edits and approves commits', () => {
  expect(stepWith({ prompt: '' }).flags.join()).toMatch(/--permission-mode=acceptEdits.*Bash\(git commit:\*\)/);
});

test('settings are JSON or a file, and get the plugins that the action installs', () => {
  const settings = { permissions: { deny: ['Edit'] } };
  const expected = { ...settings, enableAllProjectMcpServers: true, enabledPlugins: { 'kit@team': true } };
  for (const written of [JSON.stringify(settings), 'ci.json'])
    expect(
      JSON.parse(stepWith({ settings: written, plugins: 'kit@team\n' }, { 'ci.json': settings }).settings),
    ).toEqual(expected);
  expect(() => stepWith({ settings: '{"a":}' })).toThrow(/w\.yml#a: its settings are not valid JSON/);
  expect(() => stepWith({ settings: 'gone.json' })).toThrow(/there is no settings file gone\.json/);
});
