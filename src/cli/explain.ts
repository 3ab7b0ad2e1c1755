import type { Command } from 'commander';
import { addComparisonFlags, addOutputFlags, type ComparisonFlags, type OutputFlags } from './flags.js';
import { checkOptions } from './options.js';
import { print, textOptions } from './terminal.js';

async function run(calls: readonly string[], flags: ComparisonFlags & OutputFlags): Promise<void> {
  const [{ explain }, { renderExplanation }] = await Promise.all([
    import('../commands/explain/explain.js'),
    import('../report/explanation.js'),
  ]);
  const explanation = await explain(await checkOptions({ ...flags, call: [...calls, ...(flags.call ?? [])] }));
  print(renderExplanation(explanation, flags.format, textOptions(flags)));
}

export function addExplain(program: Command): void {
  const command = program
    .command('explain')
    .summary("one call's timeline, and how the decision differs")
    .description("Shows a call's timeline, the decision on both releases, and causes that are not the upgrade.")
    .argument('[call...]', "such as 'Bash(git push origin main)' (default: the latest refusals in history)");
  addOutputFlags(addComparisonFlags(command)).action(run);
}
