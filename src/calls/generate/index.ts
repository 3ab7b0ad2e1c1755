import path from 'node:path';
import { realPath } from '../../engine/paths/links.js';
import type { GeneratedCall, Mode, Surface } from '../../model/call.js';
import type { Shape } from '../../model/changelog-data.js';
import type { Setup } from '../../setup/types.js';
import { behaviourOf, type ChangeId } from '../../versions/behaviour.js';
import { CHANGES } from '../../versions/data.generated.js';
import { NEWEST, OLDEST } from '../../versions/releases.js';
import { makeCall } from '../spelling.js';
import { componentCalls } from './from-components.js';
import { hookSeeds } from './from-hooks.js';
import { ruleSeeds } from './from-rules.js';
import { callKey, mergeCalls } from './merge.js';
import { addedFolders, linksIn, withFile } from './paths.js';
import { mergeSeeds, type Seeds } from './seeds.js';
import { shapeCalls } from './shapes.js';
import { COMMON_TOOLS, everydayCalls, mcpTools, withInput } from './tools.js';

const isSet = (key: string, setup: Setup): boolean =>
  [OLDEST, NEWEST].some((release) => setup.policy(behaviourOf(release), 'sdk').setting(key)?.value);

/** What is worth trying under any setup, since a mode or a sandbox setting names no call. */
function everydaySeeds(setup: Setup, hooks: Seeds): Seeds {
  const { options } = setup;
  // A command that nothing approves prompts in any shape. A hook's own commands stand for all that it sees.
  const mayBeApproved =
    isSet('sandbox.enabled', setup) ||
    setup.rules.some(({ tool, content }) => tool === 'Bash' && content === undefined) ||
    (hooks.witnesses.some(({ tool }) => tool === 'Bash') && !hooks.subjects.some(({ kind }) => kind === 'command'));
  const linkedSettings = setup.documents
    .filter(({ file }) => path.isAbsolute(file) && setup.files.linkTarget(file) !== undefined)
    .map(({ file }) => realPath(file, setup));
  const links = linksIn(options.project, setup);
  const waysOut = [...addedFolders(setup).map(withFile), ...links];
  return {
    witnesses: COMMON_TOOLS.flatMap((tool) => everydayCalls(tool, setup).slice(0, 1)),
    variants: [
      ...waysOut.flatMap((file) => ['Read', 'Write'].map((tool) => makeCall(tool, file, options))),
      ...links.map((file) =>
        makeCall('Bash', `rm "${path.relative(options.project, file).split(path.sep)[0]}"`, options),
      ),
      ...linkedSettings.map((file) => makeCall('Write', file, options)),
      ...mcpTools(setup).map((tool) => makeCall(tool, undefined, options)),
    ],
    subjects: [
      { kind: 'command', text: 'npm run build', plainOnly: !mayBeApproved },
      { kind: 'path', text: path.join(options.project, 'src/index.ts') },
    ],
  };
}

/** Shortest first. One that needs a mode or surface is tried in the user's own, and there as a rare one. */
function shapesOf(changes: readonly ChangeId[], setup: Setup): Shape[] {
  const shapes: Shape[] = [];
  for (const change of changes)
    for (const shape of CHANGES[change].shapes) {
      const { call, mode, surface, during, inSubagent, rare, setting } = shape;
      if ((setting && !isSet(setting, setup)) || (inSubagent && setup.agents.size === 0)) continue;
      shapes.push({ call, inSubagent, rare, mode: undefined, surface: undefined, during: undefined });
      if (mode || surface || during) shapes.push({ call, inSubagent, rare: true, mode, surface, during });
    }
  return shapes.sort((a, b) => a.call.length - b.call.length);
}

export { callKey };

export interface GenerateOptions {
  /** Every spelling, and not only those that can count or be worth knowing. */
  readonly strict?: boolean;
  /** The changes are undone, from a newer release to an older one. */
  readonly downgrade?: boolean;
  /** Also the calls that need another mode or surface. `strict` implies it. */
  readonly elsewhere?: boolean;
  /** The session in which the calls are made, which decides what runs unasked. By default, a terminal on the oldest release. */
  readonly session?: { readonly release: string; readonly mode?: Mode; readonly surface: Surface };
}

/** Calls that try each rule and hook of a setup, and each shape of the changes. The plainest come first. */
export function generateCalls(
  setup: Setup,
  changes: readonly ChangeId[],
  _options: GenerateOptions = {},
): GeneratedCall[] {
  const hooks = hookSeeds(setup);
  const own = mergeSeeds([ruleSeeds(setup), hooks]);
  const everyday = everydaySeeds(setup, hooks);
  const { variants, subjects } = mergeSeeds([own, everyday]);
  const calls = [...own.witnesses, ...componentCalls(setup, hooks), ...everyday.witnesses, ...variants];
  const turnEnds = [...own.witnesses, ...variants].filter(({ event }) => event);
  for (const shape of shapesOf(changes, setup))
    for (const call of shapeCalls(shape, subjects, setup))
      if (!call.event) calls.push(withInput(call));
      // The shape of a turn's end adds its input to each that a hook waits for.
      else calls.push(...turnEnds.map((end) => ({ ...end, input: { ...end.input, ...call.input }, plain: undefined })));
  return mergeCalls(calls);
}
