// Edits that set or remove a value that is neither a rule nor a hook.
import type { Comparison } from '../../../compare/comparison.js';
import type { Grouped } from '../../../compare/findings.js';
import { START_MODE } from '../../../compare/tracks/start-mode.js';
import type { Candidate } from '../../../model/fix.js';
import { userDir } from '../../../setup/locations.js';
import type { Setup, Source } from '../../../setup/types.js';
import path from '../../../support/paths.js';
import { behaviourOf, type ChangeId } from '../../../versions/behaviour.js';

export const projectSettings = ({ options }: Setup): string => path.join(options.project, '.claude', 'settings.json');
const userSettings = ({ options }: Setup): string => path.join(userDir(options), 'settings.json');

/** For a change that only moved a default: the value that was the default before. */
const FORMER_DEFAULTS: { readonly [change in ChangeId]?: readonly [key: string, value: boolean] } = {
  'sandbox-auto-allow-off-by-default': ['sandbox.autoAllowBashIfSandboxed', true],
  'plan-uses-classifier': ['useAutoModeDuringPlan', false],
  'plan-classifies-commands': ['useAutoModeDuringPlan', false],
  'plan-classifies-subagents': ['useAutoModeDuringPlan', false],
};

const UNASKED_MODES = ['auto', 'bypassPermissions'];

/** The same edit in the project's settings and in the user's: a release may take it from only one of them. */
function setInEither(
  action: string,
  key: string,
  value: string | boolean,
  setup: Setup,
  caution?: string,
): Candidate[] {
  const [project, user] = [projectSettings(setup), userSettings(setup)];
  return (setup.files.kind(project) ? [project, user] : [user, project]).map((file) => ({
    action,
    summary: `Set ${key} to ${JSON.stringify(value)}`,
    file,
    edits: [{ op: 'set', path: key.split('.'), value }],
    caution,
  }));
}

/** Writes down the start mode, or the default, that the setup had without saying so. */
export function restoringSettings({ shifts }: Grouped, setup: Setup): Candidate[] {
  const mode = shifts.find(({ subject }) => subject === START_MODE)?.before;
  if (mode) {
    const caution = UNASKED_MODES.includes(mode) ? 'In user settings, that holds for every project.' : undefined;
    return setInEither('mode', 'permissions.defaultMode', mode, setup, caution);
  }
  const cause = shifts[0]?.cause;
  const former = cause && FORMER_DEFAULTS[cause];
  return former ? setInEither('setting', ...former, setup) : [];
}

const FAULTY_FIELD = /^"(\w+)" must/;

export function withoutFaultyEntry(source: Source | undefined, { setup, range, surface }: Comparison): Candidate[] {
  const fault = setup
    .policy(behaviourOf(range.to), surface)
    .dropped.find(({ entry, extent }) => entry === source && extent === 'file');
  const at = fault?.entry.origin;
  if (!fault || !at || at.path.length === 0) return [];
  // The least that helps: a hook's faulty field, the hook, or its event, which a release can reject by name.
  const field = FAULTY_FIELD.exec(fault.reason)?.[1];
  const paths =
    at.path[0] === 'hooks' && at.path.length > 2
      ? [...(field ? [[...at.path, field]] : []), at.path, at.path.slice(0, 2)]
      : [at.path];
  return paths.map((removed) => ({
    action: 'unbreak',
    summary: `Remove ${removed.join('.')}, for which ${range.to} drops the whole file`,
    file: at.file,
    edits: [{ op: 'remove', path: removed }],
    caution: 'Whatever that entry does on other releases is lost.',
  }));
}
