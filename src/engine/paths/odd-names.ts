import { asInRule } from '../../support/paths.js';
import type { Context } from '../types.js';
import { spellingsOf } from './links.js';

/** A short name, a final dot or space, a device, a run of dots. */
const AMBIGUOUS_NAME = /~\d|[.\s]$|\.(con|prn|aux|nul|com[1-9]|lpt[1-9])$|(^|\/)\.{3,}(\/|$)/i;

function isAmbiguous(file: string, { setup, behaviour }: Context): boolean {
  if (AMBIGUOUS_NAME.test(file)) return true;
  if (/[.\s]\//.test(file) && behaviour.has('odd-folder-names-prompt')) return true;
  return file.includes(':') && (setup.options.platform === 'win32' || !behaviour.has('colons-in-paths-are-plain'));
}

/** Whether Windows would take a path for another file, which makes releases prompt on any platform. */
export const hasOddName = (file: string, context: Context): boolean =>
  spellingsOf(file, context.setup).some((spelling) => isAmbiguous(asInRule(spelling), context));
