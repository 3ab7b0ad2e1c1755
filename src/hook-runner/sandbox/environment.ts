import type { HookLaunch } from '../../engine/types.js';
import type { Setup } from '../../setup/types.js';
import { maskSecrets } from '../../support/secrets/mask.js';
import { textOf } from '../view/repository.js';
import { uvCache } from '../view/toolchains.js';

/** What programs need to find themselves and their locale. */
const INHERITED =
  /^(?:PATH|LANG|LANGUAGE|LC_\w+|TZ|TERM|USER|LOGNAME|SHELL|CI|LD_LIBRARY_PATH|PYTHONPATH|NODE_PATH|VIRTUAL_ENV|CONDA_PREFIX|GOROOT|NVM_DIR|UV_PYTHON(?:_INSTALL_DIR)?|ASDF_(?:DATA_)?DIR|(?:PY|RB|NOD|GO)ENV_(?:ROOT|VERSION)|(?:JAVA|VOLTA|RUSTUP|GEM)_HOME)$/;

/** Left out without making the answer of a hook that reads one unknown: the default does as well. */
const INCIDENTAL = /^(?:_|PWD|OLDPWD|SHLVL|HOSTNAME|TMPDIR|TE?MP|XDG_\w+)$/;

/** Caches would be thrown away, and a sandbox that was written to cannot be used again. */
const NO_CACHES = { PYTHONDONTWRITEBYTECODE: '1', GIT_OPTIONAL_LOCKS: '0' };

/** npx would retry for over a minute. */
const OFFLINE = { UV_OFFLINE: '1', npm_config_offline: 'true' };

export type Variables = Readonly<Record<string, string | undefined>>;

/** What a hook gets when it is not contained. */
export const fullEnvironment = (
  { options: { home, configDir } }: Setup,
  launch: Pick<HookLaunch, 'env'>,
): Variables => ({
  ...process.env,
  // Programs then word their errors in English, by which they are recognised.
  LANGUAGE: 'en',
  HOME: home,
  CLAUDE_CONFIG_DIR: configDir,
  ...launch.env,
});

/** The variables of a contained hook, and the names of those kept from it. */
export interface Environment {
  readonly variables: Readonly<Record<string, string>>;
  readonly withheld: ReadonlySet<string>;
}

export function containedEnvironment(setup: Setup, launch: Pick<HookLaunch, 'env'>): Environment {
  const inProject = setup.documents.flatMap(({ scope, file }) => (scope === 'project' ? textOf(file) : [])).join();
  // The user's settings can hold an API key, which a project's hook could print.
  const isPublic = (name: string, value: string): boolean =>
    maskSecrets(`${name}=${value}`) === `${name}=${value}` || inProject.includes(JSON.stringify(value));
  const variables: Record<string, string> = {
    ...NO_CACHES,
    ...OFFLINE,
    UV_CACHE_DIR: uvCache(setup.options.home),
  };
  const withheld = new Set<string>();
  for (const [name, value] of Object.entries(fullEnvironment(setup, launch))) {
    if (value === undefined || INCIDENTAL.test(name) || (name in variables && !(name in launch.env))) continue;
    const isGiven = name in launch.env ? isPublic(name, value) : INHERITED.test(name);
    if (isGiven || name === 'HOME' || name === 'CLAUDE_CONFIG_DIR') variables[name] = value;
    else withheld.add(name);
  }
  return { variables, withheld };
}
