// Where a project writes down its release of Claude Code, or something that brings one.
import { attempt, diskFiles, withoutBom } from '../../support/files.js';
import path from '../../support/paths.js';

export interface Pin {
  readonly of: 'claude-code' | 'sdk' | 'action';
  /** A version, or the action's ref. */
  readonly written: string;
  /** The tag that a comment gives for the action's commit, as Renovate and Dependabot keep it. */
  readonly tag?: string;
  /** From the project. */
  readonly file: string;
}

interface PinFormat {
  readonly of: Pin['of'];
  /** Matches the file's path in the project. */
  readonly file: RegExp;
  /** Its groups are the pin, and its tag. */
  readonly pattern: RegExp;
}

const VERSION = String.raw`(\d+\.\d+\.\d+)`;
const format = (of: Pin['of'], file: RegExp, source: string): PinFormat => ({
  of,
  file,
  pattern: new RegExp(source, 'gm'),
});

const VERSION_FILE = /(?:^|\/)\.claude-code-version$/;
const TOOL_LIST = /(?:^|\/)(?:\.tool-versions|\.?mise\.toml|\.?mise\/config\.toml)$/;
const WORKFLOW = /(?:^|\/)(?:\.github\/workflows\/[^/]+|action)\.ya?ml$/;
const DEV_CONTAINER = /(?:^|\/)\.?devcontainer\.json$/;
const INSTALL_SCRIPT = new RegExp(
  [
    String.raw`(?:^|[/.])(?:Docker|Container)file(?:\.(?!md$)[\w.-]+)?$`,
    String.raw`(?:^|/)(?:(?:docker-)?compose[\w.-]*|\.gitlab-ci)\.ya?ml$`,
    String.raw`(?:^|/)\.devcontainer/.*\.sh$`,
    DEV_CONTAINER.source,
    WORKFLOW.source,
  ].join('|'),
  'i',
);

const packageFormats = (of: Pin['of'], name: string): PinFormat[] => [
  format(of, /(?:^|\/)package\.json$/, String.raw`"${name}"\s*:\s*"[=v]?${VERSION}"`),
  format(
    of,
    /(?:^|\/)(?:package-lock|npm-shrinkwrap)\.json$/,
    String.raw`node_modules/${name}"[^}]*?"version"\s*:\s*"${VERSION}"`,
  ),
  format(of, /(?:^|\/)(?:pnpm-lock\.yaml|bun\.lock)$/, `${name}@${VERSION}`),
  format(of, /(?:^|\/)yarn\.lock$/, String.raw`^"?${name}@.*\s+version:? "?${VERSION}`),
];

/** These choose the `claude` that is run in the project itself. */
const DIRECT_FORMATS = [
  format('claude-code', VERSION_FILE, String.raw`^\s*v?${VERSION}`),
  ...packageFormats('claude-code', '@anthropic-ai/claude-code'),
  format(
    'claude-code',
    TOOL_LIST,
    String.raw`^["']?(?:\w+:@?anthropic(?:-ai|s)/)?claude(?:-code)?["' \t=]+(?:\{ *version *= *["'])?${VERSION}`,
  ),
];

const INSTALL_COMMANDS = [
  `@anthropic-ai/claude-code@["']?`,
  String.raw`claude\.ai/install\.sh["']? *\| *(?:ba)?sh +-s +(?:-- +)?["']?`,
];

const INSTALLS = [
  ...INSTALL_COMMANDS,
  String.raw`\bCLAUDE(?:_CODE)?(?:_CLI)?_VERSION["']?(?::-|[=: ] *)["']?`,
  String.raw`depName=@anthropic-ai/claude-code(?![\w-]).*\r?\n[^\d\n]*`,
  String.raw`\bclaude-code=`,
];

/** Most specific first. */
const FORMATS: readonly PinFormat[] = [
  ...DIRECT_FORMATS,
  format('claude-code', INSTALL_SCRIPT, `(?:${INSTALLS.join('|')})v?${VERSION}`),
  // Anthropic's own feature has no options.
  format(
    'claude-code',
    DEV_CONTAINER,
    String.raw`(?<!anthropics/devcontainer-features)/claude-code(?::[\w.]+)?"\s*:\s*\{[^}]*?"version"\s*:\s*"${VERSION}"`,
  ),
  ...packageFormats('sdk', '@anthropic-ai/claude-agent-sdk'),
  format(
    'action',
    WORKFLOW,
    String.raw`uses: *["']?anthropics/claude-code-action(?:/base-action)?@(\w[\w./-]*)(?:(?<=[\da-f]{40})["']? +# *(v\d+\.\d+\.\d+)\b)?`,
  ),
];

const COMMENT_LINE = /^[ \t]*(?:#|\/\/)(?! *renovate:).*/gm;
/** With this input, the action installs nothing. */
const OWN_EXECUTABLE = /^ *path_to_claude_code_executable:/m;
/** A devcontainer's build arguments override those of its Dockerfile, so it is read first. */
const USUAL_FOLDERS = ['.devcontainer', '', 'docker', '.mise', '.github/workflows'];

const INSTALLED_FROM_VARIABLE = new RegExp(
  String.raw`(${INSTALL_COMMANDS.join('|')})\$(?:\{\{ *env\.|\{)?(\w+)(?::-${VERSION})?`,
  'g',
);

/** Without comments, and with continued lines joined. */
export const significantText = (text: string): string =>
  withoutBom(text)
    .replace(COMMENT_LINE, '')
    .replace(/\\\r?\n\s*/g, ' ');

/** An install command may take its version from a variable of any name, which the same file sets. */
const withVariablesFilledIn = (text: string): string =>
  text.replace(INSTALLED_FROM_VARIABLE, (whole, command, name, fallback) => {
    const version = new RegExp(`\\b${name}["']?[=: ] *["']?v?${VERSION}`).exec(text)?.[1] ?? fallback;
    return version ? command + version : whole;
  });

export const mayHoldPin = (file: string): boolean =>
  !file.includes('node_modules/') && FORMATS.some((pinFormat) => pinFormat.file.test(file));

/** The pins in these files, most specific first. */
export function pinsIn(files: readonly string[], read: (file: string) => string | undefined, formats = FORMATS): Pin[] {
  const texts = files
    .filter((file) => formats.some((pinFormat) => pinFormat.file.test(file)))
    .map((file) => ({ file, text: withVariablesFilledIn(significantText(read(file) ?? '')) }));
  return formats.flatMap(({ of, file: name, pattern }) =>
    texts
      .filter(({ file, text }) => name.test(file) && !(of === 'action' && OWN_EXECUTABLE.test(text)))
      .flatMap(({ file, text }) =>
        [...text.matchAll(pattern)].map(([, written = '', tag]) => ({ of, file, written, tag })),
      ),
  );
}

/** The pin of the project's own `claude`. A file that may hold it and cannot be read is an error. */
export const directPin = (project: string): Pin | undefined =>
  pinsIn(diskFiles.list(project), (file) => diskFiles.read(path.join(project, file)), DIRECT_FORMATS)[0];

/** The pins in the folders where projects usually keep them. */
export function usualPins(project: string): Pin[] {
  const files = USUAL_FOLDERS.flatMap((folder) =>
    diskFiles
      .list(path.join(project, folder))
      .map((name) => path.join(folder, name))
      .sort((a, b) => Number(DEV_CONTAINER.test(b)) - Number(DEV_CONTAINER.test(a))),
  );
  return pinsIn(files, (file) => attempt(() => diskFiles.read(path.join(project, file))));
}
