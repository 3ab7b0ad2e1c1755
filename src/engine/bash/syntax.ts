export type { Command } from './parse/syntax.js';
