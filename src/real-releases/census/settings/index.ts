import { FLAGS_PLAY } from './flags.js';
import { PROBE_SESSIONS } from './keys.js';
import { MCP_PLAY } from './mcp.js';
import { MODEL_PLAYS } from './models.js';
import { POLICIES } from './policies.js';
import { playsOf } from './probes.js';
import { SCHEMA_PLAY } from './schema.js';
import type { SettingsPlay } from './scopes.js';
import { VARIABLE_PLAYS } from './variables.js';

export const SETTINGS_PLAYS: readonly SettingsPlay[] = [
  ...VARIABLE_PLAYS,
  ...[...PROBE_SESSIONS, POLICIES].flatMap(playsOf),
  ...MODEL_PLAYS,
  MCP_PLAY,
  FLAGS_PLAY,
  SCHEMA_PLAY,
];
