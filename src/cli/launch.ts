#!/usr/bin/env node
// Compiling the program takes longer than a small run, so it starts from the bytecode that the build saved.
// This file is built as CommonJS, which spares Node its loader of ES modules too.
import fs from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

// A run is too short to repay inlining any but small functions. Bytecode records the flags, so this comes first.
setFlagsFromString('--max-inlined-bytecode-size=60 --no-turbo-inline-array-builtins');

const filename = require.resolve('./program.cjs');
/** Bytecode suits one build of Node. Any other compiles the source. */
export const cacheFile = `${filename}.${process.version}-${process.platform}-${process.arch}.cache`;
export const script = new Script(fs.readFileSync(filename, 'latin1'), {
  filename,
  cachedData: fs.existsSync(cacheFile) ? fs.readFileSync(cacheFile) : undefined,
});
script.runInThisContext()(require, filename);
