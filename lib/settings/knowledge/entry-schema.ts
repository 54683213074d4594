import * as z from 'zod';
import type { KnowledgeEntry } from '../../knowledge/entry.js';
import { QUIRK_CAUSES, RELEASE_SYMPTOMS, SPELLINGS } from '../../knowledge/fact.js';
import { EXPECTED_FORM } from '../../report/errors/knowledge.js';

// The descriptions are what an editor shows, through `docs/knowledge.schema.json`.

const text = z.string().min(1).max(2000);
const some = <Item extends z.ZodType>(item: Item): z.ZodArray<Item> => z.array(item).min(1);
const named = (form: RegExp, expected: string): z.ZodString => z.string().max(200).regex(form, expected);

// `fix` writes these into code, so they can be nothing but names.
const argument = named(/^[a-z_][a-z\d_]*$/, EXPECTED_FORM.argument);
const type = named(/^[a-z][a-z\d_-]*$/, EXPECTED_FORM.type);
const typePattern = named(/^[a-z*][a-z\d_*-]*$/, EXPECTED_FORM.typePattern);
const path = named(/^[^[\]"]+$/, EXPECTED_FORM.path);
const exactPath = named(/^[\w.-]+(?:\.\*)?$/, EXPECTED_FORM.exactPath);
const version = named(/^\d+\.\d+\.\d+(?:-[\w.]+)?$/, EXPECTED_FORM.version);

const sourced = {
  types: some(typePattern).describe('Resource types. * matches any text.'),
  source: z
    .url({ protocol: /^https?$/, error: EXPECTED_FORM.source })
    .regex(/^[^\s<>|]+$/, EXPECTED_FORM.noSpaces)
    .describe('The page that says so.'),
  notInSchema: some(text)
    .optional()
    .describe("Those of the entry's types and paths that only another version of the provider has."),
};
const located = {
  ...sourced,
  paths: some(path).describe('Attribute paths, such as ingress.cidr_blocks. A path covers all that is under it.'),
};

const remedy = z
  .discriminatedUnion('kind', [
    z.strictObject({ kind: z.enum(['write-as-returned', 'spell-out', 'ignore', 'log-in-at-provider', 'none']) }),
    z.strictObject({
      kind: z.literal('omit'),
      unless: z
        .strictObject({ argument, values: some(named(/^[\w.:-]+$/, EXPECTED_FORM.word)) })
        .optional()
        .describe('It is kept where this other argument of its block has one of these values.'),
    }),
    z.strictObject({ kind: z.literal('use-attribute'), attribute: argument }),
    z.strictObject({ kind: z.literal('move-argument'), to: argument }),
  ])
  .describe('What `driftwatch fix` does about it.');
const advice = { fix: text.optional().describe('What to do, in whole sentences.'), remedy: remedy.optional() };

const inline = z.discriminatedUnion('form', [
  z.strictObject({
    form: z.literal('block'),
    fields: z.record(argument, named(/^[a-z_][a-z\d_]*(?:\[\])?$/, EXPECTED_FORM.listArgument)),
    defaults: z.record(argument, named(/^\w+$/, EXPECTED_FORM.constant)).optional(),
  }),
  z.strictObject({ form: z.literal('item'), value: argument }),
  z.strictObject({ form: z.literal('entry'), key: argument, value: argument }),
]);

const separate = z.strictObject({
  type,
  link: z.tuple([argument, argument]),
  fields: z.union([argument, z.record(argument, argument)]),
  constants: z.record(argument, text).optional(),
  importId: z
    .strictObject({ prefix: text, parts: some(some(argument)), only: z.record(argument, some(text)).optional() })
    .optional(),
});

const linkedRival = z.strictObject({
  type,
  owners: some(typePattern).optional().describe("Where it is the rival of only some of the entry's types."),
  attribute: argument.optional().describe("Where it writes only one of the entry's paths."),
  link: argument.describe("The rival's argument that names the owner."),
  ownerNames: some(argument).optional().describe("The owner's attributes that the link takes, if not its ID or name."),
  when: z.tuple([argument, text]).optional().describe('An argument of the rival, and the value that it must have.'),
  inline: inline.optional().describe('How a rival is written inside the owner.'),
  separate: separate.optional().describe("How the owner's own elements are written as resources."),
  mayBeIgnored: z.boolean().optional().describe('The provider says to keep the rival, and to ignore the attribute.'),
  supersedes: z.boolean().optional().describe("The rival holds the whole setting, and the owner's form is deprecated."),
});

const entry = <const Kind extends string, Shape extends z.ZodRawShape>(kind: Kind, meaning: string, shape: Shape) =>
  z.strictObject({ kind: z.literal(kind).describe(meaning), ...shape });

export const entriesSchema: z.ZodType<KnowledgeEntry[]> = z
  .array(
    z.discriminatedUnion('kind', [
      entry('order', "Whether the order of a list's elements changes what the service does.", {
        ...located,
        matters: z.boolean(),
      }),
      entry('spelling', 'Differences in spelling that the service ignores, or that look harmless and are not.', {
        ...located,
        spellings: some(z.enum(SPELLINGS)),
        ignored: z.boolean(),
      }),
      entry('synonyms', 'Groups of values that mean the same.', { ...located, groups: some(z.array(text).min(2)) }),
      entry('secret', 'A value that is never shown, though the provider does not mark it.', located),
      entry('meaningful-empty', 'An empty value that does not mean the same as leaving it out.', located),
      entry('default', 'A value that the service fills in.', {
        ...located,
        values: some(text).optional().describe('As text. Leave it out where the value varies.'),
        beside: text.optional().describe('For a key of a map: the other key that brings it.'),
      }),
      entry('owner', 'Something else that writes the attribute.', {
        ...located,
        ...advice,
        cause: z.enum(['competing-owner', 'external-change']),
        owner: text.describe('Fits "… also writes it".'),
        evident: z.boolean().optional().describe('Nobody else would write this, so one plan is enough.'),
        rivalTypes: some(z.union([typePattern, linkedRival]))
          .optional()
          .describe('The resource types that write it too. A patch needs to know how each is linked.'),
        rivalGives: argument
          .optional()
          .describe("The rival's argument for one element, where all its others are this resource's too."),
        needsRival: z.boolean().optional().describe('Only a rival that is found in the code counts.'),
      }),
      entry('quirk', 'A bug or oddity of a provider or service that makes a diff come back.', {
        ...located,
        ...advice,
        cause: z.enum(QUIRK_CAUSES),
        why: text.describe('What happens, in whole sentences.'),
        shape: z.enum(['set', 'unset', 'edit']).optional().describe('What the plan does to the value.'),
        rewrites: some(z.tuple([text, text]))
          .optional()
          .describe('The only values that it is about: what is configured, and what comes back. * matches any text.'),
        conditional: z.boolean().optional().describe('An ordinary edit looks the same until it survives an apply.'),
        since: version.optional(),
        fixedIn: version.optional(),
      }),
      entry('exemption', "The provider's own list of fields to leave alone, where ignore_changes has no effect.", {
        ...located,
        list: argument,
        defaults: some(path).optional().describe('What the list holds until it is set.'),
      }),
      entry('newest', 'Data sources that give the attribute whatever is newest.', {
        ...located,
        from: some(z.strictObject({ type, with: argument.optional().describe('An argument that it must have.') })),
        follow: argument.optional().describe("Set to true, it makes the resource follow another writer's revision."),
      }),
      entry('identity', 'The arguments in which two resources agree if they overwrite one object.', located),
      entry('upload', 'The path of a file that the provider uploads.', { ...located, hashes: some(argument) }),
      entry('access', 'A list whose elements let someone in, or a setting that does.', {
        ...located,
        openWhen: some(text).optional().describe('For a setting: the values that open it, as text.'),
      }),
      entry('safeguard', 'Protection or logging.', {
        ...located,
        name: text.describe('Fits "… was switched off".'),
        offWhen: some(text).optional().describe('As text. Leave it out where empty or false is off.'),
        isAmount: z.boolean().optional().describe('A lower number protects less.'),
        zeroIsUnlimited: z.boolean().optional().describe('For an amount: 0 is for ever, and not off.'),
      }),
      entry('capacity', 'A number that people raise in an emergency.', {
        ...located,
        name: text.describe('Fits "… was raised".'),
      }),
      entry('local', 'Resources that lie on the machine that plans, or only in the state.', sourced),
      entry('stateful', 'Resources that hold data or keys, which a replacement loses.', sourced),
      entry('release', 'A provider release that ended an unwanted diff.', {
        ...sourced,
        types: some(type),
        paths: some(exactPath),
        version,
        since: version.optional(),
        symptom: z.enum(RELEASE_SYMPTOMS),
      }),
    ]),
  )
  .meta({ title: 'driftwatch knowledge file' });
