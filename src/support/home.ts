/** A path with a leading `~` written out. */
export const expandHome = (file: string, home: string): string => file.replace(/^~(?=[\\/]|$)/, () => home);
