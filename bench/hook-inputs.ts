// Generated setups with many hooks.
import { times, write, writeProject } from './inputs.js';

const GUARDED = [
  ['rm -rf', 'rm -fr'],
  ['git push --force', 'git push -f'],
  ['git reset --hard', 'git clean -f'],
  ['terraform destroy', 'terraform apply'],
  ['kubectl delete', 'helm uninstall'],
  ['npm publish', 'yarn publish'],
  ['sudo', 'su root'],
  ['curl', 'wget'],
  ['chmod 777', 'chown root'],
  ['docker system prune', 'docker volume rm'],
  ['git commit --no-verify', 'git rebase'],
  ['pip install', 'brew install'],
];

const pythonGuard = (patterns: readonly string[]): string => `#!/usr/bin/python3
import json, re, sys
command = json.load(sys.stdin)["tool_input"].get("command", "")
for pattern in [${patterns.map((pattern) => String.raw`r"\b${pattern}"`).join(', ')}]:
    if re.search(pattern, command):
        print("Not here", file=sys.stderr)
        sys.exit(2)
`;

const shellGuard = (patterns: readonly string[]): string => `#!/bin/bash
case "$(jq -r '.tool_input.command // ""')" in
  ${patterns.map((pattern) => `*"${pattern}"*`).join('|')}) echo '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny"}}' ;;
esac
`;

/** Python and bash in turn. Past the twelve usual ones, each guards a command of its own. */
function writeGuard(folder: string, n: number): object {
  const patterns = GUARDED[n] ?? [`make release${n}`];
  const command =
    n % 2
      ? write(`${folder}/guard${n}.sh`, shellGuard(patterns))
      : write(`${folder}/guard${n}.py`, pythonGuard(patterns));
  return { type: 'command', command };
}

const onBash = (hooks: readonly object[]): object => ({ PreToolUse: [{ matcher: 'Bash', hooks }] });

const PERMISSIONS = { allow: ['Bash(npm run *)', 'Bash(git *)'], deny: ['Bash(git push *)', 'Read(.env)'] };

export const writeGuardedProject = (project: string, guards: number): string =>
  writeProject(project, {
    permissions: PERMISSIONS,
    hooks: onBash(times(guards, (n) => writeGuard(`${project}/.claude/hooks`, n))),
  });

/** The flags that load that many plugins, each with one guard. */
export const writePlugins = (folder: string, count: number): string[] =>
  times(count, (n) => {
    write(`${folder}/${n}/.claude-plugin/plugin.json`, JSON.stringify({ name: `plugin-${n}` }));
    write(
      `${folder}/${n}/hooks/hooks.json`,
      JSON.stringify({ hooks: onBash([writeGuard(`${folder}/${n}/hooks`, n)]) }),
    );
    return ['--plugin-dir', `${folder}/${n}`];
  }).flat();
