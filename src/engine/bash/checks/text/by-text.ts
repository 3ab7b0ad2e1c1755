import { strictest } from '../../../precedence.js';
import type { Context, Verdict } from '../../../types.js';
import { makeCommand } from '../../parse/command.js';
import { maskQuoted, quoteWord } from '../../parse/quoting.js';
import { parseScript } from '../../parse/script.js';
import { type Command, plainWord, respelt, type Script, type Word } from '../../parse/syntax.js';
import { nameOf } from '../../programs/lookup.js';
import { isReadOnly } from '../../programs/read-only.js';
import { judgeChain } from '../chain.js';
import { isAcceptedEdit } from '../files/operands.js';
import { matchBlock } from '../rules/line.js';
import { matchCommand, matchExactly, matchGuardExactly, matchText, ruleVerdict } from '../rules/match.js';
import { autoAllow } from '../sandbox/auto-allow.js';
import type { Sandbox } from '../sandbox/settings.js';
import { findHazardInSource } from '../source-hazards.js';
import { ifDenied, safetyPrompt } from '../verdicts.js';
import { findEarlyHazard, withoutCommentLines } from './hazards.js';
import { findLateHazard, isGarbledInPipeline, opensInnerQuote, rebuiltStages } from './late-hazards.js';

const OPERATOR = /[;|&]/;
const PATTERN = /[*?[(]/;
/** With `|&`, a `&` or a bare substitution, a line was not cut into stages. */
const KEEPS_PIPELINE_WHOLE = /(?<![&>])&(?![&>])|\$\(/;

const isBare = ({ raw, value, gap }: Word): boolean => raw === value && gap === ' ';

function requote(word: Word): Word {
  if (isBare(word)) return word;
  const gap = word.gap.includes('>') ? word.gap : ' ';
  const isGrouping = word.raw === '\\(' || word.raw === '\\)';
  return respelt(word, quoteWord(word.value || word.raw, isGrouping ? /./ : /[\s;|&]/), gap);
}

/** A command as the tokeniser gives it back: quotes are redone, and a keyword or odd prefix counts as a word. */
function retokenise(command: Command): Command {
  const keywords = command.after === 'do' || command.after === '!' ? [command.after] : [];
  const isSimple = command.assignments.length === 0 && command.heredoc === undefined && command.words.every(isBare);
  if (keywords.length === 0 && (isSimple || command.words[0]?.raw === 'cd')) return command;
  const prefix = command.assignments.map((it) => ({ ...it, raw: it.raw.replace(/['"]/g, '') }));
  const isPrefixOdd = prefix.some(({ raw }) => /[\s$]/.test(raw));
  const before = [...keywords, ...(isPrefixOdd ? prefix.map(({ raw }) => raw) : [])];
  const after = command.heredoc === undefined ? [] : [`'${command.heredoc}'`];
  const words = [...before.map(plainWord), ...command.words.map(requote), ...after.map(plainWord)];
  return makeCommand(command, { assignments: isPrefixOdd ? [] : prefix, words });
}

/** In a pipeline, what follows a line break was taken for more arguments. */
const isSplitOff = ({ within, after }: Command, isPiped: boolean): boolean =>
  within !== 'substitution' && !(isPiped && after === '\n');

/** Between single quotes, `\"` was taken to close a string, which left an operator after it bare. */
const baresOperator = ({ raw }: Word): boolean =>
  raw.startsWith("'") && raw.split('\\"').some((part, i) => i % 2 === 1 && OPERATOR.test(part));

function approveByRule(
  written: Command,
  command: Command,
  losesQuotes: boolean,
  context: Context,
): Verdict | undefined {
  const spelledOut =
    written.heredoc === undefined && written.after !== '!' && matchExactly('allow', written.text, context);
  // Punctuation that lost its quotes makes one command look like several, and no wildcard matches several.
  const looksCompound = command.words.some(({ raw }) =>
    raw === "'('" ? losesQuotes : !raw.startsWith("'") && /[()<>#]/.test(raw),
  );
  return (
    spelledOut ||
    (looksCompound || written.words.some(baresOperator) ? undefined : matchCommand('allow', command, context))
  );
}

function approveBuiltIn(
  written: Command,
  command: Command,
  losesQuotes: boolean,
  context: Context,
): Verdict | undefined {
  if (written.assignments.length > 0 || written.opensWithRedirect || command.words.length > written.words.length)
    return undefined;
  // A rebuilt stage has single quotes around each word with a blank, so a variable in it reads as text.
  const asRebuilt = (word: Word, i: number): Word =>
    word.dynamic && command.words[i]?.raw.startsWith("'") ? { ...(command.words[i] as Word), dynamic: false } : word;
  const words = losesQuotes ? written.words.map(asRebuilt) : written.words;
  if (words.some(({ dynamic }) => dynamic)) return undefined;
  if (isAcceptedEdit(words, context)) return { outcome: 'allow', step: 'mode' };
  const isBarePattern = ({ raw }: Word): boolean => !raw.startsWith("'") && PATTERN.test(raw);
  if (command.words.some(isBarePattern) && losesQuotes) return undefined;
  if (!losesQuotes && nameOf(words) !== 'echo' && words.some(opensInnerQuote)) return undefined;
  return isReadOnly(words, context.behaviour, context.mode) ? { outcome: 'allow', step: 'read-only' } : undefined;
}

function spelledOut({ source }: Script, context: Context): Verdict | undefined {
  const text = withoutCommentLines(source).trim();
  return matchGuardExactly(text, context) ?? matchExactly('allow', text, context);
}

function deniedStage({ source, stages }: Script, context: Context): Verdict | undefined {
  const isSplit = stages.length > 1 && !KEEPS_PIPELINE_WHOLE.test(maskQuoted(source, () => '_'));
  const scripts = isSplit ? stages.map(parseScript).filter((stage) => stage.stages.length === 1) : [];
  return ifDenied(strictest(scripts.map((stage) => judgeByText(stage, undefined, context, true))));
}

/** Gives the verdict on each stage of a pipeline that a release could not read back. */
function garbledStages(script: Script, context: Context): ((stage: number) => Verdict | undefined) | undefined {
  const garbled = script.stages.length > 1 ? script.commands.filter(isGarbledInPipeline) : [];
  if (garbled.length === 0) return undefined;
  const stages = new Set(garbled.map(({ stage }) => stage));
  const verdict = spelledOut(script, context) ?? safetyPrompt('quotes within quotes in a pipeline');
  return (stage) => (stages.has(stage) ? verdict : undefined);
}

/** How releases judged a command line before they parsed it: by splitting and scanning its text. */
export function judgeByText(
  script: Script,
  sandbox: Sandbox | undefined,
  context: Context,
  isPiped = script.stages.length > 1,
): Verdict {
  const inSource = findHazardInSource(script, context.behaviour);
  if (inSource) {
    const denied = ruleVerdict(matchText('deny', script.source.trim(), context));
    return denied ?? spelledOut(script, context) ?? safetyPrompt(inSource);
  }
  const contained = sandbox && autoAllow(script, script.commands.map(retokenise), sandbox, context);
  if (contained) return contained;

  const early = findEarlyHazard(script, context.behaviour);
  if (early) {
    const ruled = (early.hidesStages ? undefined : deniedStage(script, context)) ?? spelledOut(script, context);
    return ruled && !(ruled.outcome === 'allow' && early.isFinal) ? ruled : safetyPrompt(early.reason);
  }
  const deniedBlock = matchBlock('deny', script, context);
  if (deniedBlock) return deniedBlock;
  const commands = script.commands.map(retokenise);
  const originals = new Map<Command, Command>();
  script.commands.forEach((written, i) => {
    if (sandbox || isSplitOff(written, isPiped)) originals.set(commands[i] as Command, written);
  });
  const rebuilt = rebuiltStages(script);
  const approve = (command: Command): Verdict | undefined => {
    const written = originals.get(command) as Command;
    const losesQuotes = rebuilt.has(written.stage);
    return (
      approveByRule(written, command, losesQuotes, context) ?? approveBuiltIn(written, command, losesQuotes, context)
    );
  };
  const verdict = judgeChain(script, [...originals.keys()], approve, context, garbledStages(script, context));
  const late = verdict.outcome === 'allow' && findLateHazard(script);
  return late ? (spelledOut(script, context) ?? safetyPrompt(late)) : verdict;
}
