export { isSecretName } from './names.js';
export { MASK } from './spans.js';
