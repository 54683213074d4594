import type { KnowledgeEntry } from '../../../lib/knowledge/entry.js';
import { fullPath, type PathsOf } from './attributes.js';
import type { Mined } from './mined.js';
import type { Page } from './pages.js';
import { linkTo, schemaOf, singular } from './rivals.js';

const ORDER_MATTERS =
  /(?<!un)ordered list|(?:evaluated|executed|processed|applied|tried|checked|run) in (?:the |this )?order|order(?:ing)? (?:matters|is (?:important|significant))|in (?:priority order|order of (?:priority|preference|precedence))|first match/i;
const LEFT_OUT =
  /\b(?:If|When) (?:this field is |it is |left )?(?:not (?:specified|set|provided)|unspecified|unset|omitted),? /;
const THEN_IT_IS =
  /^(?:(?:it|this|this field|the value) )?(?:(?:will )?defaults? to|the default(?: value)? (?:is|will be)) [`"']?([A-Z][A-Z\d_]+|[1-9]\d*s?)[`"']?\.(?: |$)/;
const CONFLICT =
  /cannot use both|cannot be used (?:together|in conjunction|with)|(?:cause|causing|result in|lead to) (?:a )?(?:conflict|perpetual|permanent|spurious)|will (?:fight|conflict)|spurious changes|ignore_changes/i;

/** What a provider's docs say of order, of defaults, and of resources that undo each other. */
export function entriesInDocs(pages: readonly Page[], pathsOf: PathsOf): Mined[] {
  return pages.flatMap((page) => [
    ...page.arguments.flatMap(({ path: name, text }) => {
      const path = fullPath(name, pathsOf(page.type));
      const where = { types: [page.type], paths: [path as string], source: page.url };
      const entries = path ? [orderIn(text, where), defaultIn(text, where), scalerIn(text, where)] : [];
      return entries.flatMap((entry) => (entry ? [{ entry, quote: text }] : []));
    }),
    ...page.paragraphs.filter((text) => CONFLICT.test(text)).flatMap((text) => rivalsIn(text, page, pathsOf)),
  ]);
}

interface Where {
  readonly types: string[];
  readonly paths: string[];
  readonly source: string;
}

const schemaAt = ({ types, paths }: Where): ReturnType<typeof schemaOf> => schemaOf(types[0] ?? '', paths[0] ?? '');

/** Only that order matters. That it does not would call a change noise, which no pattern of words is sure enough for. */
function orderIn(text: string, where: Where): KnowledgeEntry | undefined {
  const schema = schemaAt(where);
  const isList = schema
    ? schema.type === 'list' && !schema.single && !schema.readOnly
    : /\blist\b/i.test(text) && !/\((?:Block |Attributes )?(?:Set|String|Number|Boolean)|Max: 1\)/.test(text);
  return isList && ORDER_MATTERS.test(text) && !/not important|ascending `priority`/.test(text)
    ? { kind: 'order', ...where, matters: true }
    : undefined;
}

/** The provider hides the default of a computed attribute, so only the others can show in a plan. */
function defaultIn(text: string, where: Where): KnowledgeEntry | undefined {
  const [, then, another] = text.split(LEFT_OUT);
  const value = another === undefined ? THEN_IT_IS.exec(then ?? '')?.[1] : undefined;
  const schema = schemaAt(where);
  const canShow = schema?.optional && !schema.computed && ['string', 'number'].includes(schema.type);
  return value && canShow ? { kind: 'default', ...where, values: [value] } : undefined;
}

function scalerIn(text: string, where: Where): KnowledgeEntry | undefined {
  const isScaled = /auto.?scal/i.test(text) && text.includes('ignore_changes') && schemaAt(where)?.type === 'number';
  return isScaled ? { kind: 'owner', ...where, cause: 'competing-owner', owner: 'autoscaling' } : undefined;
}

/** The warning may stand on either's page. The owner is the one with an argument that is named like the other. */
function rivalsIn(text: string, page: Page, pathsOf: PathsOf): Mined[] {
  const words = new Set(text.match(/\w+/g));
  const prefix = `${page.type.split('_', 1)[0]}_`;
  const others = [...words]
    .map((word) => (word.startsWith(prefix) ? word : prefix + word))
    .filter((type) => type !== page.type && pathsOf(type).length > 0);
  const couples = [...new Set(others)].flatMap((other) => [
    [page.type, other],
    [other, page.type],
  ]) as [owner: string, rival: string][];

  return couples.flatMap(([owner, rival]) => {
    const isNamedLikeRival = (path: string): boolean =>
      words.has(path) && rival.startsWith(`${owner}_${singular(path)}`);
    const [path, other] = pathsOf(owner).filter((one) => isNamedLikeRival(one) && !schemaOf(owner, one)?.readOnly);
    if (!path || other) return [];
    const link = linkTo(owner, rival, pathsOf);
    const entry: KnowledgeEntry = {
      kind: 'owner',
      types: [owner],
      paths: [path],
      cause: 'competing-owner',
      owner: `a separate ${rival} resource`,
      fix: `Write \`${path}\` in one place: here, or in \`${rival}\`. Let go of such a resource only with a \`removed\` block that has \`destroy = false\`, since deleting it takes away what it manages.`,
      rivalTypes: [link ? { type: rival, link } : rival],
      source: page.url,
    };
    return [{ entry, quote: text }];
  });
}
