export type Scope = 'managed' | 'cli' | 'local' | 'project' | 'user' | 'plugin' | 'skill' | 'agent';

export type RuleList = 'allow' | 'ask' | 'deny';
