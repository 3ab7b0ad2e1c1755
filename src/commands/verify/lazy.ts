import type { Report } from '../../model/report.js';
import type { VerifyOptions } from './index.js';

export type { VerifyOptions };

/** The main job, answered by the real releases. Loaded on first use, as most callers never need it. */
export const verify = async (options?: VerifyOptions): Promise<Report> => (await import('./index.js')).verify(options);
