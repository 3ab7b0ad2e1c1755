// The driver: runs inside the sandbox, reads a job on standard input and prints what the release did.
import { json } from 'node:stream/consumers';
import type { Job, ScriptJob } from '../types.js';
import { perform } from './perform.js';
import { runSession } from './session.js';

try {
  const job = (await json(process.stdin)) as Job | ScriptJob;
  const result = await ('script' in job ? perform(job) : runSession(job));
  // Leaving ends the sandbox, and with it the release and all that it started.
  process.stdout.write(JSON.stringify(result), () => process.exit(0));
} catch (error) {
  process.stderr.write(`${(error as Error).message}\n`, () => process.exit(1));
}
