import { runProgram } from './run-program.js';
import { declareExplain } from './usage/explain.js';

/** The entry of `explain`'s own bundle, which holds no other command. */
export const main = (argv: readonly string[]): Promise<void> => runProgram([declareExplain], argv);
