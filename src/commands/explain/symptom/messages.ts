// What a release's refusal or hook error says of the call. The wordings are those that real releases sent.
import type { Call } from '../../../model/call.js';
import { everListed } from '../../../versions/behaviour.js';

export interface Clues extends Pick<Call, 'mode' | 'surface'> {
  /** As `Tool(argument)`. */
  readonly call?: string;
  readonly tool?: string;
  /** The event of a hook that the message is about. */
  readonly event?: string;
}

/** Nobody could be asked. */
const HEADLESS = { surface: 'print' } as const;

type Wording = readonly [RegExp, (...parts: string[]) => Clues];

const WORDINGS: readonly Wording[] = [
  [
    /Permission to use (\w+) with command (.*?\S)\s+has\s+been\s+denied/s,
    (tool, line) => ({ call: `${tool}(${line})` }),
  ],
  [/Permission to use ([\w-]+) has been denied because .{0,40}don['’]t ask/s, (tool) => ({ tool, mode: 'dontAsk' })],
  [/Permission to use ([\w-]+)/, (tool) => ({ tool })],
  [
    /Permission to (read|edit) (.+) has been denied/,
    (verb, file) => ({ call: `${verb === 'read' ? 'Read' : 'Edit'}(${file})` }),
  ],
  [/denied by (?:the Claude Code )?auto mode/i, () => ({ mode: 'auto' })],
  [/requested permissions to read from (.+?),\s+but/s, (file) => ({ call: `Read(${file})`, ...HEADLESS })],
  [
    /requested permissions to (?:write to|edit) (.*?\S)(?:,\s+but|\s+which\s+(?:is|contains))/s,
    (file) => ({ call: `Write(${file})`, ...HEADLESS }),
  ],
  [/requested permissions to use ([\w-]+)/, (tool) => ({ tool, ...HEADLESS })],
  [/WebFetch denied access to domain:([\w.-]+\w)/, (host) => ({ call: `WebFetch(https://${host}/)` })],
  [/No such tool available: ([\w-]+)/, (tool) => ({ tool })],
  [
    /following parts? requires? approval: (.+)/,
    (parts) => ({ call: `Bash(${parts.replaceAll(', ', ' && ')})`, ...HEADLESS }),
  ],
  [/Output redirection to '([^']+)' was blocked/, (file) => ({ call: `Bash(echo x > '${file}')`, ...HEADLESS })],
  [
    /(?<![\w-])([\w-]+) in '([^']+)' was blocked/,
    (program, file) => ({ call: `Bash(${program} '${file}')`, ...HEADLESS }),
  ],
  [/Blocked: (?:standalone )?(sleep \d+)/, (sleep) => ({ call: `Bash(${sleep})` })],
  [/This command requires approval|Contains [a-z]+_[a-z_]+/, () => ({ tool: 'Bash', ...HEADLESS })],
  [/denied by your permission settings/, () => ({})],
  [/Hook (\w+):([\w-]+) (?:denied|requires)/, (event, tool) => ({ event, tool })],
  [
    /\b(\w+)(?::([\w-]+))? (?:hook|\(\w+\)) (?:error|blocking error|returned|feedback|stopped)/,
    (event, tool) => ({ event, tool }),
  ],
  [/\b(\w+) operation blocked by hook/, (event) => ({ event })],
];

/** A terminal shows each call after a bullet, some tools under another name. One that it cut short ends in `…)`. */
const SHOWN_CALL = /^ *[⏺●] (Bash|Read|Write|Update|Fetch)\((.*[^…])\)\s*$/gm;
const TOOLS_SHOWN_AS: Readonly<Record<string, string>> = { Update: 'Edit', Fetch: 'WebFetch' };

/** The last call in a copy of the screen. */
export function callShownIn(text: string): string | undefined {
  const [, name, argument] = [...text.matchAll(SHOWN_CALL)].at(-1) ?? [];
  return name && `${TOOLS_SHOWN_AS[name] ?? name}(${argument})`;
}

/** Undefined when the text is in no release's wording. */
export function cluesIn(text: string): Clues | undefined {
  const isSound = ({ event }: Clues): boolean => !event || everListed('hook-events').includes(event);
  for (const [wording, cluesOf] of WORDINGS) {
    const clues = [...text.matchAll(new RegExp(wording, `${wording.flags}g`))]
      .map(([, ...parts]) => cluesOf(...parts))
      .find(isSound);
    if (clues) return clues;
  }
  return undefined;
}
