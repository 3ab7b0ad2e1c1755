// Turns transcripts into changelog-data/rates/typical.json.
import { program } from 'commander';
import { MILLION, SITUATIONS } from '../../src/calls/generate/rates.js';
import { spellCall } from '../../src/calls/spelling.js';
import { oneLine } from '../../src/report/inert.js';
import { readCorpus } from './authors.js';
import { anatomyOf } from './fates.js';
import { PLACE } from './probes.js';
import { publicNames, typicalCallsIn } from './typical-calls.js';
import { writeRates } from './write.js';

program.argument('<folder>', 'holds a folder of transcripts for each author').parse();

const { authors, total, calls } = readCorpus(program.args[0] as string);
// A call to an MCP tool is generated from the user's own servers.
const samples = calls
  .filter(({ call }) => !call.tool.startsWith('mcp__'))
  .map((real) => ({ ...real, ...anatomyOf(real.call) }));
const nameOf = publicNames(samples);
const perMillion = (share: number): number => Math.round(share * MILLION);
console.log(`${total} calls by ${authors.length} authors. Rates are in calls per million.`);

const tables = SITUATIONS.map((situation) => {
  const { typical, unphrased } = typicalCallsIn(situation, samples, nameOf);
  console.log(`${situation}: ${typical.length} typical calls`);
  for (const { share, changes, example } of unphrased)
    console.log(`  No phrase for ${perMillion(share)} (${changes.join(', ')}): ${oneLine(spellCall(example, PLACE))}`);
  return [situation, typical];
});
writeRates('typical', Object.fromEntries(tables));
