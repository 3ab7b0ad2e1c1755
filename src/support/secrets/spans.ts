export const MASK = '[masked]';

/** The start and the end of a part of a text. */
export type Span = readonly [start: number, end: number];

/** Spans that touch or overlap become one. */
export function merged(spans: readonly Span[]): Span[] {
  const apart: [number, number][] = [];
  for (const [start, end] of spans.filter(([from, to]) => from < to).sort(([a], [b]) => a - b)) {
    const last = apart.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else apart.push([start, end]);
  }
  return apart;
}

export function withMasked(text: string, spans: readonly Span[]): string {
  let masked = '';
  let position = 0;
  for (const [start, end] of merged(spans)) {
    masked += text.slice(position, start) + MASK;
    position = end;
  }
  return masked + text.slice(position);
}
