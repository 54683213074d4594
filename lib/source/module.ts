import { groupBy } from '../util/group-by.js';
import {
  type Argument,
  argumentOf,
  argumentsWithin,
  type Block,
  blocksOf,
  namesIn,
  type ParsedFile,
  referencesIn,
  stringOf,
} from './syntax/tree.js';

const CODE = /^[^.#].*\.(?:tf|tofu)(?:\.json)?$/;

export const isOverride = (path: string): boolean => /(?:^|[/_])override\.(?:tf|tofu)(?:\.json)?$/.test(path);

/** The files of a folder that are read, in order. OpenTofu takes `main.tofu` in place of `main.tf`. */
export function codeFilesAmong(names: readonly string[], readsTofu: boolean): string[] {
  const code = new Set(names.filter((name) => CODE.test(name)));
  const tofuTwinOf = (name: string): string => name.replace(/\.tf(\.json)?$/, '.tofu$1');
  const isRead = (name: string): boolean =>
    tofuTwinOf(name) === name ? readsTofu : !readsTofu || !code.has(tofuTwinOf(name));
  return [...code].filter(isRead).sort();
}

/** The code of one folder, with its override files merged in. */
export class Module {
  readonly directory: string;
  readonly files: readonly ParsedFile[];
  /** By the name that a reference uses: `aws_vpc.main`, `data.aws_ami.a`, `module.b`; and `output.c`, `provider.aws.eu`. */
  readonly blocks = new Map<string, Block>();
  readonly locals = new Map<string, Argument>();
  /** The `terraform` blocks. */
  readonly settings: Block[] = [];
  /** The `module` blocks. */
  readonly calls: readonly Block[];
  /** One of its files cannot be read, and may hold anything. */
  readonly isIncomplete: boolean;

  constructor(directory: string, files: readonly ParsedFile[]) {
    this.directory = directory;
    this.files = files;
    const byKind = groupBy(files, ({ file }) => (isOverride(file.path) ? 'override' : 'primary'));
    for (const { blocks } of [...(byKind.get('primary') ?? []), ...(byKind.get('override') ?? [])]) {
      for (const block of blocks) this.add(block);
    }
    this.calls = [...this.blocks.values()].filter(({ type }) => type === 'module');
    this.isIncomplete = files.some(({ error }) => error);
  }

  get requiredProviders(): Block[] {
    return this.settings.flatMap((block) => blocksOf(block, 'required_providers'));
  }

  private add(block: Block): void {
    if (block.type === 'terraform') this.settings.push(block);
    else if (block.type === 'locals') for (const local of block.attributes) this.locals.set(local.name, local);
    else {
      const name = nameOf(block);
      const earlier = this.blocks.get(name);
      this.blocks.set(name, earlier ? overridden(earlier, block) : block);
    }
  }
}

export function nameOf(block: Block): string {
  const { type, labels } = block;
  if (type === 'resource') return labels.join('.');
  // Blocks such as `moved` have no name, so their place stands in for one.
  if (labels.length === 0) return `${type}.${block.file.path}:${block.start}`;
  const alias = type === 'provider' ? stringOf(argumentOf(block, 'alias')?.value) : undefined;
  return [type === 'variable' ? 'var' : type, ...labels, ...(alias ? [alias] : [])].join('.');
}

/** A `dynamic "ingress"` block is of the kind `ingress`. */
export const kindOf = ({ type, labels }: Block): string => (type === 'dynamic' ? (labels[0] ?? '') : type);

/** The name by which the content of a `dynamic` block refers to its element. */
export function iteratorOf(dynamic: Block): string {
  const named = argumentOf(dynamic, 'iterator');
  return (named && namesIn(named.value)[0]) ?? kindOf(dynamic);
}

/** Whether the content of a `dynamic` block takes more of its iterator than the value. */
export const usesKeyOf = (dynamic: Block): boolean =>
  dynamic.blocks
    .flatMap(argumentsWithin)
    .flatMap(({ value }) => referencesIn(value))
    .some((reference) => reference.base === iteratorOf(dynamic) && namesIn(reference)[1] !== 'value');

/** An override replaces arguments one by one and nested blocks by kind, but merges into `lifecycle`. */
function overridden(base: Block, override: Block): Block {
  const replaced = new Set(override.blocks.map(kindOf));
  const [lifecycle] = blocksOf(base, 'lifecycle');
  return {
    ...base,
    attributes: [...base.attributes.filter(({ name }) => !argumentOf(override, name)), ...override.attributes],
    blocks: [
      ...base.blocks.filter((block) => !replaced.has(kindOf(block))),
      ...override.blocks.map((block) =>
        block.type === 'lifecycle' && lifecycle ? overridden(lifecycle, block) : block,
      ),
    ],
  };
}
