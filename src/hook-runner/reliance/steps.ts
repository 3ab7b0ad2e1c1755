// The commands of a shell text that its answer rests on: those it gives up without, and the one it hands over to.
import type { Command, If, Statement, SyntaxNode, TestExpression, Word } from 'unbash';

/** A command that must work, or a file that must pass a test such as `-x`. */
export type Step = { readonly command: Command } | { readonly test: string; readonly file: Word };

/** They cannot fail, and add nothing to what came before. */
const IDLE = /^(?:true|:|exit|echo|printf)$/;
const LOOKUP = /^(?:command|which|type|hash)$/;
const FILE_TEST = /^-[xfers]$/;

const nameOf = (node: SyntaxNode): string => (node.type === 'Command' && node.name?.value) || '';
export const wordsOf = ({ name, args }: Command): Word[] => [name, ...args].filter((word) => word?.type === 'Word');

/** What a group or a list is made of. Any other node stands for itself. */
function partsOf(node: SyntaxNode): readonly SyntaxNode[] {
  if (node.type === 'Statement') return node.background ? [] : partsOf(node.command);
  if (node.type === 'CompoundList') return node.commands.flatMap(partsOf);
  return node.type === 'BraceGroup' || node.type === 'Subshell' ? partsOf(node.body) : [node];
}

const isIdle = (node: SyntaxNode): boolean => partsOf(node).every((part) => IDLE.test(nameOf(part)));
const givesUp = (node: SyntaxNode): boolean => isIdle(node) && partsOf(node).some((part) => nameOf(part) === 'exit');

function fileTestIn(expression: TestExpression, negated: boolean): Step[] {
  if (expression.type === 'TestNot') return fileTestIn(expression.operand, !negated);
  const isFileTest = expression.type === 'TestUnary' && FILE_TEST.test(expression.operator) && !negated;
  return isFileTest ? [{ test: expression.operator, file: expression.operand }] : [];
}

function commandSteps(command: Command, negated: boolean): Step[] {
  const [name, ...args] = wordsOf(command);
  if (name?.value === '[' || name?.value === 'test') {
    const hasNot = args[0]?.value === '!';
    const [test, file, end] = args.slice(Number(hasNot));
    const isFileTest = test && file && FILE_TEST.test(test.value) && (!end || end.value === ']');
    return isFileTest && hasNot === negated ? [{ test: test.value, file }] : [];
  }
  if (negated) return [];
  if (name) return [{ command }];
  // `answer=$(guard)`
  return command.prefix
    .flatMap((item) => (item.type === 'Assignment' && item.value.type === 'Word' && item.value.parts) || [])
    .flatMap((part): readonly SyntaxNode[] => (part.type === 'DoubleQuoted' ? part.parts : [part]))
    .flatMap((part) => (part.type === 'CommandExpansion' && part.script?.commands) || [])
    .flatMap((statement) => stepsFor(statement));
}

/** What must be there for `node` to succeed, or, when `negated`, to fail. */
function stepsFor(node: SyntaxNode, negated = false): Step[] {
  return partsOf(node).flatMap((part) => {
    if (part.type === 'Command') return commandSteps(part, negated);
    if (part.type === 'TestCommand') return fileTestIn(part.expression, negated);
    if (part.type !== 'Pipeline') return [];
    const hasNot = part.prefixes.some((prefix) => prefix.type === 'Negation');
    return part.commands.flatMap((stage) => stepsFor(stage, negated !== hasNot));
  });
}

/** It asks what the machine has, and not what the call is. */
const isPreparation = (node: SyntaxNode): boolean =>
  partsOf(node).every(
    (part) => LOOKUP.test(nameOf(part)) || nameOf(part) === 'cd' || stepsFor(part).some((step) => 'test' in step),
  );

const hasNoAlternative = (node: If): boolean => node.elif.length === 0 && (!node.else || isIdle(node.else));

/** `X || exit`, `! X && exit` and `if ! X; then exit; fi`. */
export function gatesOf(statement: Statement): Step[] {
  const { command: node } = statement;
  if (node.type === 'If') return givesUp(node.then) ? stepsFor(node.clause, true) : [];
  if (node.type !== 'AndOr') return [];
  const [last, tested] = [node.commands.at(-1), node.commands.slice(0, -1)];
  if (!last || !givesUp(last) || node.operators.slice(0, -1).includes('||')) return [];
  if (node.operators.at(-1) === '||')
    return tested.every((each, i) => i === tested.length - 1 || isPreparation(each))
      ? tested.flatMap((each) => stepsFor(each))
      : [];
  return tested.length === 1 ? tested.flatMap((each) => stepsFor(each, true)) : [];
}

export const lastWorking = <T extends SyntaxNode>(nodes: readonly T[]): T | undefined =>
  nodes.findLast((node) => !isIdle(node));

/** What a text ends by starting, whatever the call. A command with a working fallback gives way to that. */
export function handoverOf(node: SyntaxNode): Step[] {
  const last = lastWorking(partsOf(node));
  if (last?.type === 'If') return hasNoAlternative(last) && isPreparation(last.clause) ? handoverOf(last.then) : [];
  if (last?.type !== 'AndOr') return last ? stepsFor(last) : [];
  const working = lastWorking(last.commands);
  const at = working ? last.commands.indexOf(working) : 0;
  const isUnconditional = last.commands
    .slice(0, at)
    .every((each, i) => last.operators[i] === '&&' && isPreparation(each));
  return working && isUnconditional ? handoverOf(working) : [];
}
