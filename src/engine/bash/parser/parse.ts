import * as parser from '../parse/script.js';
import type { Script } from '../parse/syntax.js';

export function parseScript(source: string): Script & { readonly obstacles: Script['opaqueSyntax'] } {
  const script = parser.parseScript(source);
  return { ...script, obstacles: script.opaqueSyntax };
}
