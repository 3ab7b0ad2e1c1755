// Where the driver and its tools are, inside the sandbox.

const ROOT = '/.probe';
export const BIN = `${ROOT}/bin`;
export const NODE = `${BIN}/node`;
export const DRIVER = `${ROOT}/driver.mjs`;
export const RELEASE_FOLDER = `${ROOT}/release`;
/** Not in BIN: hooks must find the real bash. */
export const SHELL = `${ROOT}/bash`;
/** When this file is there, the shell claims to have ended in the folder that it names. */
export const CWD_FILE = `${ROOT}/cwd`;
