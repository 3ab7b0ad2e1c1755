import type { Policy, Rule } from '../setup/types.js';
import { memoized } from '../support/memo.js';
import { type Behaviour, isListed, perBehaviour } from '../versions/behaviour.js';
import type { Context } from './types.js';

const ENV_WITH_VARIABLES = /^env( \w+=\S*)+$/;
const VERSION_SUFFIX = /(?<=[a-z])\d[\d.]{0,8}$/;

/** `/usr/bin/python3.12` is `python`, and `env A=1` is `env`. */
const plainName = (program: string): string =>
  program
    .replace(ENV_WITH_VARIABLES, 'env')
    .replace(/^\S*\//, '')
    .replace(VERSION_SUFFIX, '');

function runsCode(program: string, behaviour: Behaviour): boolean {
  if (isListed(behaviour, 'code-runners', program)) return true;
  const plain = plainName(program);
  return (
    plain !== program && isListed(behaviour, 'code-runners', plain) && behaviour.has('auto-sets-aside-shell-rules')
  );
}

/** The flags after which an exact rule spells out the code, or the command, that it runs. */
const SPELT_OUT = /^(?:[^-]+ -e|(?:python|(?:ba|da|fi|k|t?c|z)?sh) -c|python -m|nice -n \d+) +(?![-\d])/;

/** An exact rule that gives such a program a flag, as `bash -x build.sh` does, counts as leaving it open. */
const hasUnknownFlag = (program: string, pattern: string, behaviour: Behaviour): boolean =>
  !SPELT_OUT.test(plainName(program) + pattern.slice(program.length)) && behaviour.has('auto-sets-aside-flag-rules');

/** A rule is broad when it names a program that runs any code, and leaves open what that program is given. */
function isBroad({ tool, content, origin }: Rule, behaviour: Behaviour): boolean {
  if (tool !== 'Bash') return tool === 'Monitor';
  if (content === undefined) return true;
  if (origin.scope === 'skill' && behaviour.has('auto-sets-aside-skill-grants')) return true;
  const pattern = content.trim().toLowerCase();
  if (pattern.startsWith('*')) return behaviour.has('auto-sets-aside-shell-rules');
  const open = pattern.endsWith('*');
  const [program = ''] = (open ? pattern.slice(0, -1).replace(/[: ]$/, '') : pattern).split(' -', 1);
  return runsCode(program, behaviour) && (open || program === pattern || hasUnknownFlag(program, pattern, behaviour));
}

const narrowed = memoized((policy: Policy) =>
  perBehaviour((behaviour): Policy => {
    const everyShellRule =
      policy.setting('autoMode.classifyAllShell')?.value === true && behaviour.has('auto-classify-all-shell');
    const allow = policy.rules.allow.filter(
      (rule) => !(everyShellRule && rule.tool === 'Bash') && !isBroad(rule, behaviour),
    );
    return allow.length === policy.rules.allow.length ? policy : { ...policy, rules: { ...policy.rules, allow } };
  }),
);

/** The policy without the allow rules that would let any code past the classifier. The same object for like releases. */
export const withoutBroadRules = ({ policy, behaviour }: Context): Policy => narrowed(policy)(behaviour);
