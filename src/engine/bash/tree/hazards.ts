import { type Behaviour, isListed } from '../../../versions/behaviour.js';
import { unwrapped } from '../command.js';
import { HIDDEN_COMMENT, hidesComment } from '../source-checks.js';
import type { Assignment, Command, Script } from '../syntax.js';
import { hasWrapperFlag } from '../wrappers.js';
import { AWK_COMMANDS, HAZARDS, SYSTEM_CALL } from './hazardous-arguments.js';

const namesEnvironment = (text: string): boolean => text.includes('/proc/') && text.includes('/environ');

function findAssignmentHazard({ words, assignments }: Command, behaviour: Behaviour): string | undefined {
  if (assignments.some(({ name }) => name === 'IFS')) return 'an assignment to IFS';
  const isGuarded = ({ name, raw }: Assignment): boolean =>
    !/=\d+$/.test(raw) && isListed(behaviour, 'guarded-variables', name);
  return words.length === 0 && assignments.some(isGuarded) ? 'an assignment to a special variable' : undefined;
}

/** Why no wildcard or prefix rule may approve a command. */
export function findHazard(command: Command, behaviour: Behaviour): string | undefined {
  const inAssignments = command.assignments.length > 0 ? findAssignmentHazard(command, behaviour) : undefined;
  const words = unwrapped(command, behaviour, 'env');
  const name = words[0];
  if (inAssignments || !name) return inAssignments;
  if (name.dynamic) return 'a computed command name';
  if (!command.program && !name.value.includes('/') && hasWrapperFlag('obscures', words, behaviour))
    return `${name.value} with a flag`;
  const args = words.slice(1);
  const isLookup = name.value === 'command' && /^-[vV]$/.test(args[0]?.value ?? '');
  if (!isLookup && isListed(behaviour, 'unchecked-commands', name.value)) return `${name.value} can run other commands`;
  const named = args.concat(command.redirects.map(({ target }) => target));
  if (named.some(hidesComment)) return HIDDEN_COMMENT;
  if (named.some(({ value }) => namesEnvironment(value))) return "a process's environment";
  const hazard = HAZARDS.get(name.value)?.find(
    ({ shows, change, until }) =>
      shows(args, command) && (!change || behaviour.has(change)) && !(until && behaviour.has(until)),
  );
  return hazard && `${name.value} with ${hazard.reason}`;
}

/** A release does not know which program a `$(cat <<'EOF' …)` is for, so it reads each as jq or awk might. */
export function findHazardInMessages({ source, messages }: Script, behaviour: Behaviour): string | undefined {
  if (messages.length === 0) return undefined;
  const texts = messages.map((span) => source.slice(...span));
  const isCode =
    texts.some((text) => SYSTEM_CALL.test(text) || namesEnvironment(text)) ||
    (texts.some((text) => AWK_COMMANDS.test(text)) && behaviour.has('awk-commands-prompt'));
  if (isCode) return 'heredoc text that looks like code';
  const isOption = texts.some((text) => /^.*\n-+\w/.test(text)) && behaviour.has('option-like-messages-prompt');
  return isOption ? 'heredoc text that looks like an option' : undefined;
}
