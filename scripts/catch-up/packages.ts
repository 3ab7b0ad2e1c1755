import { z } from 'zod';
import { readJson } from '../support.js';

/** By platform and release: the npm package that was asked, and the checksum of its tarball. */
export const PACKAGES_FILE = 'changelog-data/packages.json';

const packageSchema = z.strictObject({ package: z.string(), integrity: z.string().optional() });

export const readPackages = () => readJson(PACKAGES_FILE, z.record(z.string(), z.record(z.string(), packageSchema)));
