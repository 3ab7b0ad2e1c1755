import { InputError } from '../support/errors.js';

/** A release cannot be had, or cannot be run safely here. The CLI prints the message alone and exits 2. */
export class OracleError extends InputError {}
