import { memoized } from '../../support/memo.js';
import { type Behaviour, perBehaviour } from '../../versions/behaviour.js';
import type { Script } from './syntax.js';

type Analysis<T> = (script: Script, behaviour: Behaviour) => T;

/** Remembers what a release makes of a command line that recurs, where no setup has a say in it. */
export function perScript<T>(analyse: Analysis<T>): Analysis<T> {
  const known = memoized((script: Script) => perBehaviour((behaviour) => analyse(script, behaviour)));
  return (script, behaviour) => (script.recurs ? known(script)(behaviour) : analyse(script, behaviour));
}
