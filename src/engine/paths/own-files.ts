// Claude Code's own working files, which it reads or writes without a rule.

import { filedAs, isProjectScope, resolveWritten, userDir } from '../../setup/locations.js';
import { repositoryOf } from '../../setup/repository.js';
import type { Setting, Setup } from '../../setup/types.js';
import { memoized } from '../../support/memo.js';
import { asInRule } from '../../support/paths.js';
import type { Context } from '../types.js';
import { type Access, below, isWithin, pathsOf } from './location.js';

/** Only the session's own plan is open. A call that names one in the form that releases give is taken for that. */
const PLAN_NAME = /^[a-z0-9]+(-[a-z0-9]+){2,}\.md$/;
/** Where task output is kept. The group is the project's name, and the number any user's id. */
const TEMPORARY_FOLDER = /\/(?:claude-\d+|Temp\/claude)\/([^/]+)\//;
const LINUX_TEMPORARY_FOLDER = /^\/tmp\/claude-\d+\/([^/]+)\//;

interface Places {
  readonly name: string;
  readonly launchFile: string;
  readonly plans: string;
  readonly memory: string;
  readonly startFolderMemory: string;
  readonly agentMemory: readonly string[];
  readonly readable: readonly string[];
}

/** The folders of a project's files, below the one that holds the user's. */
function placesIn(user: string, setup: Setup): Places {
  const { join } = pathsOf(setup);
  const { project } = setup.options;
  const recordsOf = (folder: string): string => join(user, 'projects', filedAs(folder));
  return {
    name: filedAs(project),
    launchFile: join(project, '.claude', 'launch.json'),
    plans: join(user, 'plans'),
    memory: join(recordsOf(repositoryOf(project, setup.files)?.root ?? project), 'memory'),
    startFolderMemory: join(recordsOf(project), 'memory'),
    agentMemory: [user, join(project, '.claude')]
      .map((folder) => join(folder, 'agent-memory'))
      .concat(join(project, '.claude', 'agent-memory-local')),
    readable: [recordsOf(project), join(user, 'tasks'), join(user, 'teams')],
  };
}

const usualPlaces = memoized((setup: Setup) => placesIn(userDir(setup.options), setup));

const folderIn = (setting: Setting | undefined, { options }: Setup): string | undefined =>
  typeof setting?.value === 'string' ? resolveWritten(setting.value, options) : undefined;

/** `env` can move the user's folder once the settings are read, and with it these files. */
function placesOf({ setup, policy, surface, behaviour }: Context): Places {
  const key = 'env.CLAUDE_CONFIG_DIR';
  if (!policy.setting(key)) return usualPlaces(setup);
  const counts = ({ origin: { scope } }: Setting): boolean =>
    !isProjectScope(scope) || (surface !== 'interactive' && !behaviour.has('project-env-cannot-move-folders'));
  return placesIn(folderIn(policy.settingInEachScope(key).findLast(counts), setup) ?? userDir(setup.options), setup);
}

/** What kind of Claude Code's own files a path is, when that opens it to this access. */
export function ownFileKind(access: Access, file: string, context: Context): string | undefined {
  const { setup, policy, behaviour } = context;
  const places = placesOf(context);
  const within = (folder: string): boolean => isWithin(folder, file, setup);
  const memory = folderIn(policy.setting('autoMemoryDirectory'), setup);
  const isMemory =
    within(memory ?? places.memory) ||
    places.agentMemory.some(within) ||
    (!memory && within(places.startFolderMemory) && behaviour.has('memory-from-subfolder'));
  if (isMemory && (access === 'read' || file.endsWith('.md') || !behaviour.has('memory-takes-only-markdown')))
    return 'memory';
  const plans = folderIn(policy.setting('plansDirectory'), setup) ?? places.plans;
  if (PLAN_NAME.test(below(plans, file, setup) ?? '')) return 'the plan';
  if (access === 'write')
    return file === places.launchFile && behaviour.has('launch-file-is-open') ? 'the preview settings' : undefined;
  const temporary = setup.options.platform === 'linux' ? LINUX_TEMPORARY_FOLDER : TEMPORARY_FOLDER;
  const isTemporary = temporary.exec(asInRule(file))?.[1] === places.name;
  return isTemporary || places.readable.some(within) ? "the session's records" : undefined;
}
