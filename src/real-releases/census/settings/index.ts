import type { Play } from '../play.js';
import { FLAGS_PLAY } from './flags.js';
import { KEY_PLAYS } from './keys.js';
import { MCP_PLAY } from './mcp.js';
import { SCHEMA_PLAY } from './schema.js';
import { VARIABLE_PLAYS } from './variables.js';

export const SETTINGS_PLAYS: readonly Play[] = [...VARIABLE_PLAYS, ...KEY_PLAYS, MCP_PLAY, FLAGS_PLAY, SCHEMA_PLAY];
