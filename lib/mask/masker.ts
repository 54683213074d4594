import type { Knowledge } from '../knowledge/knowledge.js';
import { documentIn } from '../plan/json/lossless.js';
import type { Plan, ResourceChange } from '../plan/model.js';
import { childrenOf, is, scalarText, type Value } from '../plan/value.js';
import { memoized } from '../util/memoize.js';
import { trustOfLines } from './blocks.js';
import { scriptIn } from './encoded.js';
import { SecretFinder } from './finder.js';
import { maskLine } from './line.js';
import { isSettingOrPointer } from './names.js';
import { partsOf } from './parts.js';
import { MASK } from './patterns.js';
import { secretsOf } from './secrets.js';
import { fits } from './shapes.js';
import { Trust } from './trust.js';

/** Nobody reads this far into a value, and these bounds keep one of megabytes quick. */
const LONGEST_LINE = 2 ** 14;
const MOST_LINES = 1000;
const PAGE_LINES = 12;
/** A marked `{}` or `["a"]` says nothing about other resources. */
const SHORTEST_DOCUMENT = 10;

/** The cut falls between two words, or the start of a secret could pass for a harmless word. */
const cutLine = (line: string): string =>
  line.length > LONGEST_LINE ? `${line.slice(0, line.lastIndexOf(' ', LONGEST_LINE) + 1)}…` : line;

export interface MaskOptions {
  /** Masks only what Terraform marks, and copies of it. Never for what is stored or sent. */
  readonly showValues?: boolean;
}

interface KnownSecrets {
  /** Masked where they are a whole value, however short. */
  readonly whole: readonly ReadonlySet<string>[];
  /** Masked wherever they turn up. */
  readonly finders: readonly SecretFinder[];
}

/** Masks the values of one resource. */
export class Mask {
  private readonly known: KnownSecrets;
  private readonly showValues: boolean;

  constructor(known: KnownSecrets = { whole: [], finders: [] }, { showValues = false }: MaskOptions = {}) {
    this.known = known;
    this.showValues = showValues;
  }

  /** Whether no part of a value may be shown, not even the number of its lines. */
  hides(value: string, trust: Trust): boolean {
    return this.isKnown(value) || (trust === Trust.secret && !this.showValues && !isSettingOrPointer(value));
  }

  text(text: string, trust: Trust = Trust.text): string {
    if (this.hides(text, trust)) return MASK;
    if (!text.includes('\n')) return this.maskWords(this.withoutCopies(cutLine(text)), trust);
    const lines = text.split('\n', MOST_LINES + 1);
    const maskedLine = this.lines(lines, trust);
    return lines.map((_, at) => (at < MOST_LINES ? maskedLine(at) : '…')).join('\n');
  }

  /** Masks a text's lines one at a time, so that a long text costs only the lines that are shown. */
  lines(lines: readonly string[], around: Trust): (at: number) => string {
    const reader = trustOfLines(lines, around);
    const trusts: Trust[] = [];
    const pages: string[][] = [];
    return (at) => {
      while (trusts.length <= at) trusts.push(reader.next().value ?? Trust.secret);
      // A copy of a secret may span lines, so it is looked for in this page of lines and in those on both sides.
      const page = Math.floor(at / PAGE_LINES);
      const from = Math.max(0, page - 1) * PAGE_LINES;
      pages[page] ??= this.withoutCopies(
        lines
          .slice(from, (page + 2) * PAGE_LINES)
          .map(cutLine)
          .join('\n'),
      ).split('\n');
      return this.maskWords(pages[page][at - from] ?? '', trusts[at] ?? Trust.secret);
    };
  }

  /** The name of an attribute, or a key of the user's. */
  key(key: string): string {
    if (!/^[a-z][a-z\d_]{0,80}$/.test(key)) return this.text(key, Trust.name);
    return this.withoutCopies(key) === key ? key : MASK;
  }

  /** A number is no text that a password could be typed into, so only known secrets are masked in it. */
  number(digits: string): string {
    return this.isKnown(digits) || this.withoutCopies(digits) !== digits ? MASK : digits;
  }

  private isKnown(value: string): boolean {
    return this.known.whole.some((secrets) => secrets.has(value));
  }

  private maskWords(line: string, trust: Trust): string {
    const masked = this.showValues ? line : maskLine(line, trust);
    return masked.replace(/\ufffc(?: ?\ufffc){0,1000}/g, MASK);
  }

  private withoutCopies(text: string): string {
    return this.known.finders.reduce((rest, finder) => finder.hide(rest), text);
  }
}

/** Gives each resource of a plan the mask for its values. */
export function masksFor(
  plan: Plan,
  options: MaskOptions & { readonly knowledge: Knowledge },
): (change: ResourceChange) => Mask {
  const everywhere = new SecretFinder();
  // A copy of a secret document is shown value by value, in which the finder would not know it.
  const documents = new Set<string>();
  const addParts = memoized((secret) => {
    if (secret.length > SHORTEST_DOCUMENT && documentIn(secret) !== undefined) documents.add(secret);
    const parts = partsOf(secret);
    for (const part of parts.telling) everywhere.add(part);
    return parts;
  });
  for (const secret of plan.secrets) addParts(secret);

  const masks = new Map<ResourceChange, Mask>();
  for (const change of [...plan.changes, ...plan.drift]) {
    const { marked, named } = secretsOf(change);
    const whole = new Set(marked);
    const here = new SecretFinder();
    for (const { telling, plain } of [...marked].map(addParts)) {
      for (const part of [...telling, ...plain]) whole.add(part);
      for (const part of plain) here.add(part);
    }
    for (const secret of options.showValues ? [] : named) {
      whole.add(secret);
      // A name can mislead: `auth = "default"` must not mask that word all over the plan.
      if (!fits(secret, Trust.wary)) addParts(secret);
    }
    whole.delete('');
    if (whole.size > 0)
      masks.set(change, new Mask({ whole: [whole, documents], finders: [everywhere, here] }, options));
  }
  const withNoOwnSecrets = new Mask({ whole: [documents], finders: [everywhere] }, options);
  return (change) => masks.get(change) ?? withNoOwnSecrets;
}

/** Of the secrets from the rest of a plan, the copies that its changes hold: all that masking needs of that rest. */
export function copiedSecrets(plan: Plan): string[] {
  if (plan.secrets.length === 0) return [];
  const secrets = new Set(plan.secrets.filter(({ length }) => length > SHORTEST_DOCUMENT));
  const finder = new SecretFinder();
  for (const secret of plan.secrets) for (const part of partsOf(secret).telling) finder.add(part);
  const found = new Set<string>();
  const search = (value: Value): void => {
    const text = scalarText(value);
    if (text !== undefined && secrets.has(text)) found.add(text);
    else if (text !== undefined) {
      const lines = (scriptIn(text) ?? text).split('\n').map(cutLine);
      finder.hide(lines.join('\n'), (copy) => found.add(copy));
    }
    const content = documentIn(value) ?? value;
    for (const part of [...(is(content, 'mapping') ? content.entries.keys() : []), ...childrenOf(content)])
      search(part);
  };
  for (const { before, after } of plan.changes) for (const side of [before, after]) search(side);
  return [...found];
}
