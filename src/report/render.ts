import { requireOneOf } from '../compare/valid-options.js';
import type { FleetReport, Report } from '../model/report.js';
import { inertJson } from './inert.js';
import { withAllFields } from './stored.js';
import { renderFleetText } from './text/fleet.js';
import type { TextOptions } from './text/page.js';
import { renderText } from './text/report.js';
import { withVerificationNotes } from './text/verification.js';

export const FORMATS = ['text', 'json', 'markdown', 'sarif', 'html'] as const;
export type Format = (typeof FORMATS)[number];

export async function render(
  stored: Report | FleetReport,
  format: Format = 'text',
  options: TextOptions = {},
): Promise<string> {
  const report = withAllFields(stored);
  const noted = (): Report | FleetReport => ('projects' in report ? report : withVerificationNotes(report));
  switch (requireOneOf('format', format, FORMATS)) {
    case 'text':
      return 'projects' in report ? renderFleetText(report, options) : renderText(report, options);
    case 'json':
      return `${inertJson(report)}\n`;
    case 'markdown':
      return (await import('./markdown.js')).renderMarkdown(noted());
    case 'sarif':
      return (await import('./sarif.js')).renderSarif(noted());
    case 'html':
      return (await import('./html/page.js')).renderHtml(noted());
  }
}
