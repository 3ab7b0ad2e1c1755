import { defineConfig } from 'vitest/config';

export default defineConfig({ test: { include: ['test/windows/*.wine.ts'], testTimeout: 5 * 60_000 } });
