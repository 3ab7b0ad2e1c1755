import { styleText } from 'node:util';
import { oneLine, withoutWorkflowCommands } from '../inert.js';

export type Style = 'bold' | 'dim' | 'red' | 'yellow' | 'green' | 'cyan' | 'magenta';

export interface TextOptions {
  /** Columns. Default 100. */
  readonly width?: number;
  readonly colour?: boolean;
  /** Leave nothing out. */
  readonly verbose?: boolean;
}

/** Text with its style. All text is taken as untrusted. */
export type StyledText = string | readonly [text: string, style: Style];

/** Below this, calls that are cut to share a line all look alike. */
const NARROW = 60;

const textOf = (span: StyledText): string => oneLine(typeof span === 'string' ? span : span[0]);

/** Shortens to at most `width` columns. */
export function clipped(text: string, width: number): string {
  const flat = oneLine(text.slice(0, width * 2));
  return flat.length > width ? `${flat.slice(0, Math.max(width - 1, 0)).replace(/[\ud800-\udbff]$/, '')}…` : flat;
}

/** Lines for a terminal, wrapped to its width. */
export class Page {
  readonly width: number;
  readonly lines: string[] = [];

  constructor(readonly options: TextOptions) {
    this.width = Math.max(options.width ?? 100, 40);
  }

  /** A paragraph. Its later lines are indented by `hang` more. */
  write(
    spans: string | readonly StyledText[],
    { indent = 0, hang = 0 }: { readonly indent?: number; readonly hang?: number } = {},
  ): void {
    let line = ' '.repeat(indent);
    let column = indent;
    let pendingSpace = '';
    for (const span of typeof spans === 'string' ? [spans] : spans)
      for (const piece of textOf(span).match(/ +|[^ ]+/g) ?? []) {
        if (piece.startsWith(' ')) {
          pendingSpace += piece;
          continue;
        }
        if (pendingSpace && column + pendingSpace.length + piece.length > this.width && column > indent + hang) {
          this.lines.push(line);
          column = indent + hang;
          line = ' '.repeat(column);
          pendingSpace = '';
        }
        line += pendingSpace + (typeof span === 'string' ? piece : this.paint(piece, span[1]));
        column += pendingSpace.length + piece.length;
        pendingSpace = '';
      }
    this.lines.push(line);
  }

  /** One line: `main` is shortened to leave room for what follows it, unless too little of it would be left or it is short enough to be `keptWhole`. */
  row(indent: number, main: string, tail: StyledText, mainWidth = 0, keptWhole = 0): void {
    const room = this.width - indent - textOf(tail).length - 2;
    const isCramped = room < 24 || this.width < NARROW;
    const shown =
      this.options.verbose || main.length <= keptWhole ? main : clipped(main, isCramped ? this.width - indent : room);
    const fits = oneLine(shown).length <= room;
    this.write(fits ? [shown.padEnd(Math.min(mainWidth, room)), '  ', tail] : shown, { indent, hang: 2 });
    if (!fits && textOf(tail)) this.write([tail], { indent: indent + 2 });
  }

  /** An empty line, unless there is one already. */
  gap(): void {
    if (this.lines.at(-1)) this.lines.push('');
  }

  toString(): string {
    return withoutWorkflowCommands(`${this.lines.join('\n')}\n`);
  }

  private paint(text: string, style: Style): string {
    // The caller has decided on colour, for whichever stream this goes to.
    return this.options.colour ? styleText(style, text, { validateStream: false }) : text;
  }
}
