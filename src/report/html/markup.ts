import { oneLine } from '../inert.js';

/** Text that is already HTML. Anything else put into a template is escaped. */
export class Markup {
  constructor(readonly source: string) {}
}

type Content = Markup | string | number | false | undefined | readonly Content[];

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (typeof content === 'object') return content.map(sourceOf).join('');
  if (content === false || content === undefined) return '';
  // `#` too, so that no CI command survives in a log of the page.
  return oneLine(String(content)).replace(/[&<>"'#]/g, (character) => `&#${character.charCodeAt(0)};`);
}

export const html = (parts: TemplateStringsArray, ...contents: readonly Content[]): Markup =>
  new Markup(parts.map((part, i) => part + sourceOf(contents[i])).join(''));

/** Our own sentences, whose only markup is code spans. */
export const prose = (text: string): Markup =>
  html`${text.split(/`([^`]+)`/).map((part, i) => (i % 2 ? html`<code>${part}</code>` : part))}`;

/** Whitespace that can change how a command is read, and that a page would not show: all but a single inner space. */
const ODD_SPACING = /((?<=\() +| +(?=\)$)|[^\S\n]{2,}|[^\S \n])/;

const verbatim = (text: string): Markup =>
  new Markup(
    text
      .split(/([\n\t])/)
      .map((part, i) => (i % 2 ? part : sourceOf(part)))
      .join(''),
  );

/** A call or a rule, with its whitespace kept. */
export function command(text: string, maxLength = Number.POSITIVE_INFINITY): Markup {
  const shown = text.length > maxLength ? `${text.slice(0, maxLength - 1).replace(/[\ud800-\udbff]$/, '')}…` : text;
  const parts = shown
    .split(ODD_SPACING)
    .map((part, i) => (i % 2 ? html`<mark title="unusual spacing">${verbatim(part)}</mark>` : verbatim(part)));
  return html`<code class="command">${parts}</code>`;
}
