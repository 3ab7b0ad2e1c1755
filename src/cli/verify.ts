import { type Command, InvalidArgumentError } from 'commander';
import { verify } from '../commands/verify/lazy.js';
import { counted } from '../report/wording.js';
import { addReportFlags, deliver, type ReportFlags, reportOptions } from './deliver.js';
import { showProgress, tell } from './terminal.js';

interface VerifyFlags extends ReportFlags {
  readonly bisect?: boolean;
  readonly maxCalls?: number;
  readonly timeout?: number;
  readonly scenarioDir?: string;
  readonly clearCache?: boolean;
}

function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Write a whole number above 0.');
  return Number(text);
}

async function clearCache(): Promise<void> {
  const { ReleaseCache } = await import('../real-releases/releases/cache.js');
  const cache = new ReleaseCache();
  tell(`Removed ${counted(await cache.clear(), 'release')} from ${cache.folder}.`);
}

/** The start of a download always gets a line; the figures after it are progress. */
const onStatus = (message: string): void =>
  /^Downloading [^:]*$/.test(message) ? tell(message) : showProgress(message);

async function run(flags: VerifyFlags): Promise<void> {
  if (flags.clearCache) return clearCache();
  const { bisect, maxCalls, timeout: timeoutSeconds, scenarioDir } = flags;
  const options = { ...(await reportOptions(flags)), bisect, maxCalls, timeoutSeconds, scenarioDir, onStatus };
  await deliver(await verify(options), flags);
}

export function addVerify(program: Command): void {
  const command = program
    .command('verify')
    .description('ask the real releases, in a sandbox, and set their answers beside the prediction');
  addReportFlags(command)
    .optionsGroup('Real releases:')
    .option('--bisect', 'find the release on which each call changes')
    .option('--max-calls <n>', 'the most generated and replayed calls to ask about (default: 300)', parseCount)
    .option('--timeout <seconds>', 'the time a release has to start, and for each call (default: 60)', parseCount)
    .option('--scenario-dir <dir>', 'where the scenarios of disagreements go (default: in the cache)')
    .option('--clear-cache', 'remove the downloaded releases, and do nothing else')
    .action(run);
}
