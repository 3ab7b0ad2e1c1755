import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { generateCalls } from '../../src/calls/generate/index.js';
import { spellCall } from '../../src/calls/spelling.js';
import { scenarioSetup } from '../../src/real-releases/scenario/setup.js';

function generated(script, { matcher = 'Bash', deny = [], files = {}, handler = {}, event = 'PreToolUse' } = {}) {
  const hooks = { [event]: [{ matcher, hooks: [{ type: 'command', command: '.claude/hooks/guard', ...handler }] }] };
  const setup = scenarioSetup({
    name: 'hook',
    surface: 'interactive',
    settings: { project: { permissions: { deny }, hooks } },
    files: { '.claude/hooks/guard': `#!/bin/sh\n${script}\n`, ...files },
    calls: [],
  });
  return generateCalls(setup, []).map((call) => spellCall(call, setup.options));
}

const r = String.raw;

// Each approves only pushes of a branch whose name starts with BRANCH.
const APPROVERS = {
  'case glob': 'case "$cmd" in\n  "git push origin BRANCH"*) approve ;;\nesac',
  'escaped case glob': r`case $cmd in git\ push\ origin\ BRANCH*|other) approve ;; esac`,
  'case on the raw input': 'case "$(cat)" in *"git push origin BRANCH"*) approve ;; esac',
  'case on the JSON text': `case "$(cat)" in\n  *'"command":"git push origin BRANCH'*)\n approve ;;\nesac`,
  'grep on the JSON text': r`grep -qE '"command"\s*:\s*"git push origin BRANCH[^"]*"' && approve`,
  'escaped JSON text': r`echo "$input" | grep -q "\"command\": *\"git push origin BRANCH" && approve`,
  'loose case glob': 'case $cmd in *";"*|*"&"*) exit 0 ;; git*push*BRANCH*) approve ;; esac # note\r',
  'stripped prefix': '[ "${cmd#git push origin BRANCH}" != "$cmd" ] && approve',
  sed: r`branch=$(echo "$cmd" | sed -n 's/^git push origin \(ESCAPED.*\)/\1/p')`,
  'half-quoted bash regex': 'if [[ "$cmd" =~ ^"git push origin BRANCH".+ ]];then approve; fi',
  'regex with quotes in a class': r`re.match(r"^git push origin BRANCH[^\s'\"']+$", command)`,
  'Python strings side by side': 'SAFE = re.compile(\n    r"^git push "\n    r"origin BRANCH"\n)',
  'list of prefixes': 'SAFE = ("docs/", "BRANCH")\nif cmd.startswith("git push") and cmd.split()[-1].startswith(SAFE):',
  'JS concatenation': "if (command.startsWith('git push origin ' + 'BRANCH')) approve();",
  'bash comparison': 'if [[ "$cmd" == "git push origin BRANCH"* ]]; then approve; fi',
  'bash regex': r`if [[ $cmd =~ ^git\ push\ origin\ BRANCH[a-z0-9-]+$ ]]; then approve; fi`,
  'POSIX classes': '[[ "$cmd" =~ ^git[[:space:]]+push[[:space:]]+origin[[:space:]]+BRANCH ]] && approve',
  'regex in a variable': "re='^git push( -u)? origin BRANCH[^ ;&|]+$'\n[[ $cmd =~ $re ]] && approve",
  'prefix in a variable': 'PREFIX=BRANCH\ncase "$cmd" in "git push origin ${PREFIX}"*) approve ;; esac',
  'grep -E': r`echo "$cmd" | grep -qE '(^|[;&|]\s*)git\s+push\s+\S+\s+BRANCH\S+' && approve`,
  'basic grep': r`echo "$cmd" | grep -q '^git push \(origin\|fork\) BRANCH' && approve`,
  'two greps': `if echo "$cmd" | grep -q 'git push'; then\n  echo "$cmd" | grep -q 'BRANCH' && approve\nfi`,
  'shell words': 'set -- $cmd\n[ "$1" = git ] && [ "$2" = push ] || exit 0\ncase $4 in BRANCH*) approve ;; esac',
  'jq test': `jq -e '.tool_input.command | test("^git push origin BRANCH")' && approve`,
  'jq over lines': `jq '\n  if .tool_input.command | startswith("git push origin BRANCH")\n  then {} else empty end'`,
  awk: r`awk '$0 ~ /^git push origin ESCAPED/ { print }'`,
  'Python startswith': 'if data["tool_input"]["command"].startswith("git push origin BRANCH"):',
  'Python regex': r`if re.fullmatch(r"git\s+push\s+(?:-u\s+)?origin\s+(?P<branch>BRANCH[\w./-]+)", command):`,
  'Python fnmatch': "ALLOWED = [\n    'git push origin BRANCH*',\n]",
  'Python words': 'if words[:3] == ["git", "push", "origin"] and words[3].startswith("BRANCH"):',
  'Python f-string': 'PREFIX = "BRANCH"\nif command.startswith(f"git push origin {PREFIX}"):',
  'Python capture': r`m = re.match(r"^git push (\S+) (\S+)$", command)
if m and m[2].startswith("BRANCH"):`,
  'python -c': r`python3 -c "import sys; sys.exit(not input().startswith('git push origin BRANCH'))"`,
  'JS literal': r`if (/^git push origin ESCAPED[\w-]+$/.test(input.tool_input.command)) approve();`,
  'JS string regex': r`const safe = new RegExp('^git\\s+push\\s+origin\\s+BRANCH.+');`,
  'JS template': "const prefix = 'BRANCH';\nif (command.startsWith(`git push origin ${prefix}`)) approve();",
};

describe.each([
  ['feature/', 'git push origin feature/login'],
  ['sandbox/', 'git push origin sandbox/app'],
])('a hook that approves only pushes to %s', (branch, push) => {
  it.each(Object.entries(APPROVERS))('is met when written as %s', (_, script) => {
    const text = script.replace('BRANCH', branch).replace('ESCAPED', branch.replace('/', '\\/'));
    expect(generated(text, { deny: ['Bash(git push *)'] })).toContain(`Bash(${push})`);
  });
});

describe('calls from a hook', () => {
  it('come from its command line and its arguments', () => {
    expect(generated('', { handler: { command: "grep -q 'helm uninstall' && exit 2" } })).toContain(
      'Bash(helm uninstall)',
    );
    const handler = { args: ['--block', 'flyctl deploy'] };
    expect(generated('', { handler })).toContain('Bash(flyctl deploy)');
  });

  it('come from the lists and modules that its script names', () => {
    const files = {
      '.claude/hooks/blocked.txt': '# one a line\nflyctl deploy\n',
      '.claude/hooks/other.txt': 'vault read',
    };
    const calls = generated('grep -qf "$(dirname "$0")/blocked.txt"', { files });
    expect(calls).toContain('Bash(flyctl deploy)');
    expect(calls).not.toContain('Bash(vault read)');
  });

  it.each([
    [
      'a module of a module',
      'from lib.policy import main',
      { 'lib/policy.py': 'from .rules import git', 'lib/rules/git.py': 'CHECK' },
    ],
    ['a module without its extension', "import { check } from './lib/policy';", { 'lib/policy.ts': 'CHECK' }],
    [
      'a dispatcher that runs a folder',
      'for check in "$DIR"/checks.d/*; do "$check"; done',
      { 'checks.d/10-deploy.sh': 'CHECK' },
    ],
    ['a dispatcher that is told a name', 'exec "$DIR/$1.sh"', { 'deploys.sh': 'CHECK' }],
  ])('come from %s', (_, script, helpers) => {
    const files = Object.fromEntries(
      Object.entries({ ...helpers, 'lib/unused.py': 'startswith("vault read")' }).map(([name, text]) => [
        `.claude/hooks/${name}`,
        text.replace('CHECK', 'startswith("flyctl deploy")'),
      ]),
    );
    const calls = generated(script, { files, handler: { command: '.claude/hooks/guard deploys' } });
    expect(calls).toContain('Bash(flyctl deploy)');
    expect(calls).not.toContain('Bash(vault read)');
  });

  it('match both the hook and a rule that overlaps it', () => {
    const calls = generated('case $cmd in "git push origin wip/"*) approve ;; esac', {
      deny: ['Bash(git * --mirror)'],
    });
    expect(calls).toContain('Bash(git push origin wip/app --mirror)');
  });

  it('stay inside its `if`', () => {
    const calls = generated("grep -q -e '--mirror' && exit 2", { handler: { if: 'Bash(git push *)' } });
    expect(calls).toContain('Bash(git push --mirror)');
  });

  it('leave out messages, comments and the words of the protocol', () => {
    const script = `# never run terraform destroy\ncmd=$(jq -r '.tool_input.command // ""')
      echo "git push is not allowed here" >&2
      reason="Use the deploy script instead"
      jq -n '{hookSpecificOutput: {hookEventName: "PreToolUse", permissionDecision: "deny"}}'`;
    expect(generated(script)).toEqual(generated(''));
  });

  it('name the files that it looks for', () => {
    const script = r`PROTECTED = [".env", "package-lock.json", "migrations/", r"\.pem$", "/etc/"]`;
    expect(generated(script, { matcher: 'Edit|Write' })).toEqual(
      expect.arrayContaining(
        ['.env', 'package-lock.json', 'migrations/0001_init.sql', 'server.pem', '/etc/config.json'].map(
          (file) => `Write(${file})`,
        ),
      ),
    );
  });

  it.each([
    ['Bash, WebFetch', 'WebFetch(https://example.com/docs)'],
    ['Notebook.*', 'NotebookEdit(analysis.ipynb)'],
    ['mcp__issue-tracker', 'mcp__issue-tracker__get_item'],
    ['mcp__db__(drop|truncate)_.*', 'mcp__db__truncate_item'],
    ['mcp__.*__write.*', 'mcp__github__write'],
    ['Task', 'Agent(Explore)'],
  ])('include a tool for the matcher %s', (matcher, call) => expect(generated('', { matcher })).toContain(call));

  it('end a turn', () => {
    expect(generated('', { event: 'Stop' })).toContain('Stop');
    expect(generated('', { event: 'SubagentStop', matcher: 'reviewer' })).toContain('SubagentStop(reviewer)');
  });

  it('are few and come without error, whatever the script holds', () => {
    const token = fc.constantFrom(...'"\'`\\()[]{}|*+?^$/ \n', 'git ', ' =~ ', ' ]]', 'case x in ', '{99}', '.*', 'a');
    const script = fc.array(token, { maxLength: 400, size: 'max' }).map((tokens) => tokens.join(''));
    const property = fc.property(
      script,
      (text) => generated(text, { matcher: '*', deny: ['Bash(git *)'] }).length < 500,
    );
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});
