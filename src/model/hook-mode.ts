export const HOOK_MODES = ['contain', 'run', 'assume'] as const;

export type HookMode = (typeof HOOK_MODES)[number];
