import type { Bubblewrap } from './bubblewrap.js';
import { SandboxShell } from './shell.js';
import type { Sandbox } from './types.js';

/** Starting a sandbox costs about as much as a hook, so one that a run left untouched serves the next. */
export function linuxSandbox(bubblewrap: Bubblewrap): Sandbox {
  const idle: SandboxShell[] = [];
  const open = new Set<SandboxShell>();
  return {
    takesWrites: bubblewrap.overlay !== 'none',
    replacesFiles: true,
    async run(request) {
      const shell = idle.pop() ?? new SandboxShell(bubblewrap);
      open.add(shell);
      const result = await shell.run(request);
      if (shell.reusable) idle.push(shell);
      else void shell.close().then(() => open.delete(shell));
      return result;
    },
    async close() {
      await Promise.all([...open].map((shell) => shell.close()));
    },
  };
}
