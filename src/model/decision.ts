export type Outcome =
  'allow' | 'ask' | 'deny' | 'defer' | 'unavailable' | 'classifier' | 'unknown' | 'stop' | 'continue';

/** The step of the pipeline that settled a call. */
export type Step =
  | 'no-start'
  | 'tool-removed'
  | 'invalid-input'
  | 'hook'
  | 'deny-rule'
  | 'ask-rule'
  | 'needs-user'
  | 'critical-removal'
  | 'protected-path'
  | 'safety-check'
  | 'link-leads-outside'
  | 'outside-directories'
  | 'mode'
  | 'sandbox'
  | 'allow-rule'
  | 'read-only'
  | 'no-rule'
  | 'permission-hook'
  | 'background-task'
  | 'turn-end'
  | 'not-modelled';

/** What a release makes of a hook's result. `failed` lets the call go on, as `none` does. At a turn's end, `deny` is a block. */
export type HookAnswer = 'allow' | 'ask' | 'deny' | 'defer' | 'none' | 'failed';

/** What a hook that was not run might do. */
export type AssumedAnswer = 'nothing' | 'allow' | 'ask' | 'deny' | 'defer' | 'failure' | 'reliance';
