import { builtInKnowledge } from '../../../knowledge/knowledge.js';
import { importIdSuffix, type SeparateForm as KnownForm, type Pair as KnownPair } from '../../../knowledge/pair.js';

export interface SeparateForm extends Omit<KnownForm, 'importId'> {
  readonly importId?: (valuesOf: (field: string) => readonly string[]) => string | undefined;
}

export interface Pair extends Omit<KnownPair, 'separate'> {
  readonly separate?: SeparateForm;
}

const performable = ({ importId, ...form }: KnownForm): SeparateForm => ({
  ...form,
  importId: importId && ((valuesOf) => importIdSuffix(importId, valuesOf)),
});

export const PAIRS: readonly Pair[] = builtInKnowledge().pairs.map(({ separate, ...pair }) => ({
  ...pair,
  separate: separate && performable(separate),
}));
