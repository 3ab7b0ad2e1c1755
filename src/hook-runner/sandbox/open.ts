import type { SetupOptions } from '../../setup/types.js';
import type { View } from '../view/view.js';
import { type Bubblewrap, findBubblewrap, OVERLAYS } from './bubblewrap.js';
import { linuxSandbox } from './linux.js';
import { seatbeltSandbox } from './seatbelt.js';
import { seccompFilter } from './seccomp.js';
import { selfTest } from './self-test.js';
import type { Sandbox } from './types.js';

/** A sandbox that passed its self-test, or why there is none and how to get one. */
export type Opened = { readonly sandbox: Sandbox; readonly bubblewrap?: Bubblewrap } | { readonly missing: string };

const INSTALL = 'Install it (apt install bubblewrap, dnf install bubblewrap)';
const NAMESPACES =
  'It needs user namespaces: on Ubuntu 24.04 and later, sysctl kernel.apparmor_restrict_unprivileged_userns=0; most containers forbid them';

async function problemWith(sandbox: Sandbox, view: View, cwd: string): Promise<string | undefined> {
  const problem = await selfTest(sandbox, view, cwd).catch((error: Error) => error.message);
  if (problem) await sandbox.close();
  return problem;
}

async function openBubblewrap(view: View, { project }: SetupOptions): Promise<Opened> {
  const program = findBubblewrap(view);
  if (!program) return { missing: `bubblewrap is not on the PATH. ${INSTALL}` };
  const seccomp = seccompFilter();
  if (!seccomp) return { missing: `there is no sandbox for ${process.arch} processors` };
  let problem: string | undefined;
  for (const overlay of OVERLAYS) {
    const bubblewrap = { program, view, overlay, seccomp };
    const sandbox = linuxSandbox(bubblewrap);
    problem = await problemWith(sandbox, view, project);
    if (!problem) return { sandbox, bubblewrap };
  }
  return { missing: `bubblewrap failed its self-test (${problem}). ${NAMESPACES}` };
}

async function openSeatbelt(view: View, { project, home }: SetupOptions): Promise<Opened> {
  const sandbox = seatbeltSandbox(view, home);
  const problem = await problemWith(sandbox, view, project);
  return problem
    ? { missing: `Seatbelt failed its self-test (${problem}). It cannot start inside another sandbox` }
    : { sandbox };
}

export const openSandbox = (view: View, options: SetupOptions): Promise<Opened> =>
  process.platform === 'darwin' ? openSeatbelt(view, options) : openBubblewrap(view, options);
