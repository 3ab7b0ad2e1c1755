import type { Hook } from '../../setup/types.js';
import type { Behaviour } from '../../versions/behaviour.js';
import { formerNames } from '../tools/names.js';
import { searchWithin } from './bounded-regex.js';

const NAME_LIST = /^[\w|, -]+$/;

/** Whether a matcher selects a tool or agent. Undefined when its regular expression takes too long to say. */
export function testMatcher(matcher: string | undefined, name: string, behaviour: Behaviour): boolean | undefined {
  if (!matcher || matcher === '*' || matcher === name) return true;
  const names = [name, ...formerNames(name)];
  if (!NAME_LIST.test(matcher)) return searchWithin(matcher, names);

  const asList = matcher.split(/[|,]/).some((entry) => names.includes(entry.trim()));
  if (!/[, -]/.test(matcher) || asList === searchWithin(matcher, names)) return asList;
  const isList =
    (!/[, ]/.test(matcher) || behaviour.has('matcher-commas-separate')) &&
    (!matcher.includes('-') || behaviour.has('matcher-hyphens-exact'));
  return isList ? asList : !asList;
}

/** Whether a release starts the hook for a tool, going by its matcher alone. */
export const matchesTool = (hook: Hook, toolName: string, behaviour: Behaviour): boolean =>
  testMatcher(hook.matcher, toolName, behaviour) === true;
