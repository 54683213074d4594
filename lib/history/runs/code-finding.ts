import * as z from 'zod';
import type { CodeEvidence } from '../../diagnose/reason.js';
import { VOLATILE_FUNCTIONS } from '../../diagnose/reason.js';
import { WAYS } from '../../diagnose/remedy.js';
import type { CodeFinding } from '../../inspect/evidence.js';

const name = z.string().min(1).max(1024);
const flag = z.boolean().optional();

const EVIDENCE = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('volatile-call'), call: z.enum(VOLATILE_FUNCTIONS), isTrigger: flag, isDeadline: flag }),
  z.object({ kind: z.literal('other-attribute'), of: name, given: name.optional(), attribute: name }),
  z.object({ kind: z.literal('other-argument'), from: name, to: name }),
  z.object({ kind: z.literal('newest-from'), source: name, follow: name.optional() }),
  z.object({ kind: z.literal('same-object'), other: name, argument: name }),
  z.object({ kind: z.literal('switched-off'), by: name }),
  z.object({ kind: z.literal('written-twice'), what: z.enum(['item', 'tag']) }),
  z.object({ kind: z.literal('rival-blocks'), owner: name, attribute: name, rivals: z.array(name) }),
]) satisfies z.ZodType<CodeEvidence>;

const FINDING = z.object({ evidence: EVIDENCE.optional(), remedy: name, way: z.enum(WAYS).optional() });

/** A pipeline may run a newer `push` than the deployment. What this one does not know is passed over. */
export const readCodeFinding = (json: unknown): CodeFinding | undefined =>
  json === undefined ? undefined : FINDING.safeParse(json).data;
