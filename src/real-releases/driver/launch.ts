import type { Run } from '../types.js';
import type { Emit } from './events.js';
import { startHeadless } from './headless.js';
import type { Front, Launch } from './surface.js';
import { startTerminal } from './terminal.js';

/** Every supported release knows it, and offers auto mode with it. */
const MODEL = 'claude-sonnet-4-6';

/** Starts the release on its surface, with `args` after the stage's own. */
export function startRelease(
  { stage, launcher, surface, mode }: Run,
  { args, env, prompt }: Pick<Launch, 'env' | 'prompt'> & { readonly args: readonly string[] },
  emit: Emit,
): Front {
  const argv = [
    ...launcher,
    ...stage.args,
    ...args,
    ...(mode ? ['--permission-mode', mode] : []),
    // With an empty name, the setup chooses.
    ...(stage.model === '' ? [] : ['--model', stage.model ?? MODEL]),
  ];
  const launch = { argv, env, cwd: stage.project, prompt };
  return surface === 'interactive' ? startTerminal(launch, emit) : startHeadless(launch, surface === 'sdk', emit);
}
