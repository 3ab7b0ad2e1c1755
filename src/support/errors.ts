/** Bad usage or input. The CLI prints the message alone and exits 2. */
export class InputError extends Error {
  override readonly name = 'InputError';
}
