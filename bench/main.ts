// npm run bench -- [--only REGEX] [--rules FILE] [--live] [--keep FOLDER]
// Prints ratios of whole processes, measured side by side.
//   --rules  a settings file whose permissions replace the 300 generated rules
//   --live   also the row that fetches and runs real releases
//   --keep   write the inputs there, leave them, and print the commands
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { quote } from '../src/support/shell-quote.js';
import { permissionsOf } from './inputs.js';
import { type Cost, sideBySide } from './measure.js';
import { rowsOf } from './rows.js';

const { values: flags } = parseArgs({
  options: { only: { type: 'string' }, rules: { type: 'string' }, live: { type: 'boolean' }, keep: { type: 'string' } },
});
const permissions = flags.rules ? JSON.parse(fs.readFileSync(flags.rules, 'utf8')).permissions : permissionsOf(300);
if (!permissions) throw new Error(`${flags.rules} has no "permissions"`);

const scratch = flags.keep ? path.resolve(flags.keep) : fs.mkdtempSync(path.join(os.tmpdir(), 'bench-'));
for (const folder of ['home', 'managed']) fs.mkdirSync(path.join(scratch, folder), { recursive: true });
// NODE_EXTRA_CA_CERTS and the like slow every start of Node, which would flatter the ratios.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('NODE_')));
const shown = ({ ms, megabytes, hookRuns }: Cost): string =>
  `${Math.round(ms)} ms${megabytes ? `, ${Math.round(megabytes)} MB` : ''}${hookRuns ? `, ${hookRuns} hook runs` : ''}`;

console.log(
  `Node ${process.version}, ${os.availableParallelism()} × ${os.cpus()[0]?.model}; medians of wall-clock time\n`,
);
console.log('| Work | Cost | Against | Cost | Ratio | Goal |\n|---|---|---|---|---|---|');
try {
  for (const { name, against, goal, runs, live, commands } of rowsOf(scratch, permissions)) {
    if (!new RegExp(flags.only ?? '').test(name) || (live && !flags.live)) continue;
    try {
      const [work, base] = await commands();
      if (flags.keep) console.error(work.map(quote).join(' '));
      const [cost, baseCost] = sideBySide(work, base, runs, env);
      const ratio = cost.ms / baseCost.ms;
      const verdict = goal ? `${goal}×: ${ratio <= goal ? 'met' : 'missed'}` : '';
      console.log(
        `| ${name} | ${shown(cost)} | ${against} | ${shown(baseCost)} | ${ratio.toPrecision(3)}× | ${verdict} |`,
      );
    } catch (error) {
      console.log(`| ${name} | failed: ${(error as Error).message.split('\n')[0]} | | | | |`);
      process.exitCode = 1;
    }
  }
} finally {
  if (!flags.keep) fs.rmSync(scratch, { recursive: true, force: true });
}
