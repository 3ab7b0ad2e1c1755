// Skills and agents: Markdown files whose frontmatter can hold hooks, lists of tools and a mode.

import type { RuleList } from '../model/source.js';
import type { Files } from '../support/files.js';
import path from '../support/paths.js';
import { type Entry, findEntries } from './component-files.js';
import { type Document, extensionFaults } from './document.js';
import { faultUntil } from './faults.js';
import {
  type Field,
  type Frontmatter,
  parseField,
  readFrontmatter,
  syntaxErrorBeside,
  toolsIn,
  wordIn,
} from './frontmatter.js';
import { readHooks } from './hooks.js';
import type { Plugin } from './plugins.js';
import { parseOnce, readSource } from './reading.js';
import type { Repository } from './repository.js';
import { makeRule } from './rules.js';
import { asSetting, itemsOf, membersOf, nodeAt } from './tree.js';
import { isTrusted } from './trust.js';
import type { Rule, Setting, SetupOptions } from './types.js';

export interface Component {
  readonly name: string;
  readonly inPlugin: boolean;
  /** What a skill approves while it runs, or all that an agent is offered. Empty when it does not say. */
  readonly tools: readonly Rule[];
  readonly withheld: readonly Rule[];
  /** Present when it has hooks. */
  readonly document?: Document;
}

export interface Skill extends Component {
  /** The `name` in its frontmatter. Its folder gives the name by which it is called. */
  readonly displayName?: string;
  readonly isDescribed: boolean;
  /** Whether it brings tools or hooks. */
  readonly needsApproval: boolean;
}

export interface Agent extends Component {
  readonly mode?: Setting;
  /** Whether it always runs in the background. */
  readonly background: boolean;
  /** The MCP servers that it defines for itself, by name. */
  readonly servers: ReadonlyMap<string, Setting>;
  /** Whether those come with a project that is not trusted. */
  readonly awaitsTrust: boolean;
}

/** A skill's or an agent's file, read. */
interface Page extends Entry {
  readonly frontmatter: Frontmatter;
  readonly options: SetupOptions;
  readonly files: Files;
}

const parsedFrontmatter = parseOnce<Frontmatter>();

/** The rules of a list of tools. Their `text` keeps the variables that their `content` has filled in. */
function rulesUnder(key: string, list: RuleList, { frontmatter, file, plugin, options }: Page): Rule[] {
  const folders = new Map([
    ['SKILL_DIR', path.dirname(file)],
    ['PROJECT_DIR', options.project],
    ['PLUGIN_ROOT', plugin?.folder],
  ]);
  const fill = (text: string): string =>
    text.replace(/\$\{CLAUDE_(\w+)\}/g, (whole, name) => folders.get(name) ?? whole);
  return toolsIn(frontmatter.fields.get(key)).map(({ text, origin }) => ({
    ...makeRule(text.startsWith('Bash(') ? fill(text) : text, list, options.project, origin),
    text,
  }));
}

function hooksDocument(owner: string, page: Page): Document | undefined {
  const { kind, file, plugin, inRepository, frontmatter, options, files } = page;
  const field = frontmatter.fields.get('hooks');
  if (!field) return undefined;
  const { tree, error = syntaxErrorBeside(field, frontmatter) } = parseField(field);
  const env = plugin?.folder ? { CLAUDE_PLUGIN_ROOT: plugin.folder } : undefined;
  const hooks = readHooks(nodeAt(tree, 'hooks'), { root: options.project, owner, env }, options, files).map((hook) =>
    kind === 'agent' && hook.event === 'Stop' ? { ...hook, event: 'SubagentStop' } : hook,
  );
  const faults = extensionFaults({ tree, error }, 'invalid-skill-hook-skipped');
  if (frontmatter.followsBom)
    faults.push(faultUntil('frontmatter-may-follow-bom', { at: tree, reason: 'it starts with a byte order mark' }));
  if (plugin)
    faults.push(faultUntil('plugin-skill-hooks-run', { at: tree, reason: "a plugin's skills cannot bring hooks" }));
  return { scope: kind, inRepository, file, tree, rules: [], hooks, faults, plugin };
}

const qualified = (name: string, { plugin }: Page): string => (plugin ? `${plugin.name}:${name}` : name);

function readSkill(page: Page): Skill {
  const { fields } = page.frontmatter;
  const name = qualified(page.name, page);
  const tools = rulesUnder('allowed-tools', 'allow', page);
  return {
    name,
    tools,
    withheld: rulesUnder('disallowed-tools', 'deny', page),
    document: hooksDocument(name, page),
    displayName: path.basename(page.file) === 'SKILL.md' ? wordIn(fields.get('name')) : undefined,
    isDescribed: fields.has('description'),
    inPlugin: page.plugin !== undefined,
    needsApproval: fields.has('hooks') || tools.length > 0,
  };
}

function serversIn(field: Field | undefined): Agent['servers'] {
  const defined = itemsOf(field && nodeAt(parseField(field).tree, 'mcpServers')).flatMap(membersOf);
  return new Map(defined.map(([name, node]) => [name, asSetting(node)]));
}

function readAgent(page: Page, repository: Repository | undefined): Agent | undefined {
  const { plugin, inRepository, frontmatter, options, files } = page;
  const written = wordIn(frontmatter.fields.get('name'));
  if (written === undefined) return undefined;
  const name = qualified(written, page);
  // A plugin's agents may bring no hooks, mode or servers.
  const [mode, servers] = plugin ? [] : ['permissionMode', 'mcpServers'].map((key) => frontmatter.fields.get(key));
  return {
    name,
    inPlugin: plugin !== undefined,
    tools: rulesUnder('tools', 'allow', page),
    withheld: rulesUnder('disallowedTools', 'deny', page),
    document: plugin ? undefined : hooksDocument(name, page),
    mode: mode && { kind: 'setting', key: 'permissionMode', value: wordIn(mode), origin: mode.origin },
    background: wordIn(frontmatter.fields.get('background')) === 'true',
    servers: serversIn(servers),
    awaitsTrust: servers !== undefined && inRepository && !isTrusted(repository, options, files),
  };
}

function addIfNew<T extends Component>(known: Map<string, T>, component: T | undefined): void {
  if (component && !known.has(component.name)) known.set(component.name, component);
}

export function findComponents(
  plugins: readonly Plugin[],
  repository: Repository | undefined,
  options: SetupOptions,
  files: Files,
): { skills: Map<string, Skill>; agents: Map<string, Agent> } {
  const [skills, agents] = [new Map<string, Skill>(), new Map<string, Agent>()];
  for (const entry of findEntries(plugins, repository, options, files)) {
    const { kind, file } = entry;
    const text = readSource(file, files);
    if (text === undefined) continue;
    const frontmatter = parsedFrontmatter(file, text, () => readFrontmatter(text, kind, file));
    const page = { ...entry, frontmatter, options, files };
    if (kind === 'skill') addIfNew(skills, readSkill(page));
    else addIfNew(agents, readAgent(page, repository));
  }
  return { skills, agents };
}
