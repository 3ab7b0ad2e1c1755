import type { Behaviour } from '../../versions/behaviour.js';
import { plainWord } from '../bash/parse/syntax.js';
import * as programs from '../bash/programs/read-only.js';

export const isReadOnly = (words: readonly { value: string }[], behaviour: Behaviour): boolean =>
  programs.isReadOnly(
    words.map(({ value }) => plainWord(value)),
    behaviour,
  );
