import type { Advice } from '../../../diagnose/model.js';

/** Every piece of stored advice passes through here: a finding's, a change's, an attribute's and its `survivor`. */
export const migrateAdvice = <Holder extends Advice>(advice: Holder): Holder => advice;
