import { diskFiles, type Files } from '../support/files.js';
import { type Behaviour, perBehaviour } from '../versions/behaviour.js';
import { findComponents } from './components.js';
import { type Document, withFaults } from './document.js';
import { findManagedMcpFile, findMcpServers } from './mcp-servers.js';
import { pluginDocuments, withPluginFaults } from './plugin-hooks.js';
import { findPlugins } from './plugins.js';
import { loadPolicy, type Sources } from './policy.js';
import { type Repository, repositoryOf } from './repository.js';
import { readSettings } from './settings-files.js';
import { isTrusted, untrustedFaults } from './trust.js';
import type { Policy, Setup, SetupOptions } from './types.js';

type PolicyOf = (behaviour: Behaviour) => Policy;

const policies = (sources: Sources, options: SetupOptions): PolicyOf =>
  perBehaviour((behaviour) => loadPolicy(sources, options, behaviour));

function untrusted(
  { settings, extensions }: Sources,
  repository: Repository | undefined,
  options: SetupOptions,
  files: Files,
): Sources {
  const held = (document: Document): Document =>
    withFaults(document, untrustedFaults(document, repository, options, files));
  return { settings: settings.map(held), extensions: extensions.map(held) };
}

/** Reads all that any release would read in a project. */
export function readSetup(options: SetupOptions, files: Files = diskFiles): Setup {
  const repository = repositoryOf(options.project, files);
  const settings = readSettings(repository, options, files);
  const plugins = findPlugins(
    settings.map(({ tree }) => tree),
    options,
    files,
  );
  const { skills, agents } = findComponents(plugins, repository, options, files);
  const extensions = [
    ...plugins.flatMap((plugin) => pluginDocuments(plugin, options, files)),
    ...[...skills.values(), ...agents.values()].flatMap(({ document }) => document ?? []),
  ].map((document) => withPluginFaults(document, plugins, files));
  const documents = [...settings, ...extensions];

  // A terminal session makes no call until its user has accepted the trust dialog.
  const trusted = policies({ settings, extensions }, options);
  let headless: PolicyOf | undefined;
  return {
    options,
    files,
    documents: documents.map(({ scope, file, managedSource }) => ({ scope, file, managedSource })),
    rules: documents.flatMap(({ rules }) => rules),
    hooks: documents.flatMap(({ hooks }) => hooks),
    mcpServers: findMcpServers(plugins, options, files),
    managedMcpFile: findManagedMcpFile(options, files),
    skills,
    agents,
    missingPlugins: plugins.flatMap(({ id, folder }) => (folder ? [] : id)),
    pluginDirs: plugins.flatMap(({ kind, folder }) => ((kind === 'flag' || kind === 'own') && folder ? folder : [])),
    policy(behaviour, surface) {
      if (surface === 'interactive') return trusted(behaviour);
      headless ??= isTrusted(repository, options, files)
        ? trusted
        : policies(untrusted({ settings, extensions }, repository, options, files), options);
      return headless(behaviour);
    },
  };
}
