import { expect, test } from 'vitest';
import { asInRule, asNative, pathsOn } from '../../src/support/paths.js';

const windows = pathsOn('win32');

test.each([
  ['src\\a.ts', 'C:/work/src/a.ts'],
  ['d:\\data\\..\\x', 'D:/x'],
  ['/d/data', 'D:/data'],
  ['/d', 'D:/'],
  ['../../..', 'C:/'],
  ['/tmp/x', '/tmp/x'],
  ['\\\\server\\share\\x', '//server/share/x'],
])('on Windows, %s is %s', (written, resolved) => {
  expect(windows.resolve('c:\\work', written)).toBe(resolved);
});

test('no function gives a backslash on Windows', () => {
  expect([windows.join('C:/a', 'b'), windows.relative('C:/a', 'c:/A/b/c'), windows.dirname('C:\\a')]).toEqual([
    'C:/a/b',
    'b/c',
    'C:/',
  ]);
});

test('rules and hooks get their own forms, which differ only on Windows', () => {
  expect(['C:/a/b', '/a/b\\c'].map(asInRule)).toEqual(['/c/a/b', '/a/b\\c']);
  expect(['C:/a/b', '/a/b'].map(asNative)).toEqual(['C:\\a\\b', '/a/b']);
});
