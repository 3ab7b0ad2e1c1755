/** Compiles a pattern in which `*` is any text, line breaks included. Matching never backtracks. */
const compileWildcard = (pattern: string): ((text: string) => boolean) => compilePieces(pattern.split('*'));

export const matchesWildcard = (pattern: string, text: string): boolean => compileWildcard(pattern)(text);

/** As `compileWildcard`, given the literal pieces between the wildcards. */
export function compilePieces(pieces: readonly string[]): (text: string) => boolean {
  const [first = '', ...middle] = pieces;
  const last = middle.pop();
  if (last === undefined) return (text) => text === first;
  return (text) => {
    if (!text.startsWith(first) || !text.endsWith(last)) return false;
    let position = first.length;
    for (const piece of middle) {
      const found = text.indexOf(piece, position);
      if (found < 0) return false;
      position = found + piece.length;
    }
    return position <= text.length - last.length;
  };
}
