/** No line that holds an address is longer. */
export const LONGEST_ADDRESS_LINE = 50_000;

const QUOTED = String.raw`"[^"\\]*(?:\\.[^"\\]*){0,4096}"`;
/** Matches a resource address, whose instance keys may hold spaces and quotes. */
export const ADDRESS = String.raw`(?:[^\s":]|${QUOTED}){1,4096}`;

const STEP = new RegExp(String.raw`([^.[\]]+)(\[(?:${QUOTED}|[^[\]]*)\])?`, 'g');

export interface Address {
  /** The module instances around it, outermost first: `module.app["blue"]`. */
  readonly modules: readonly string[];
  readonly data: boolean;
  readonly type: string;
  readonly name: string;
  /** With its brackets, or empty. */
  readonly key: string;
  /** The address of its block in the configuration: no instance keys. */
  readonly block: string;
}

export function stepsOf(reference: string): { name: string; key: string }[] {
  return [...reference.matchAll(STEP)].map(([, name = '', key = '']) => ({ name, key }));
}

export function parseAddress(address: string): Address {
  const steps = stepsOf(address);
  const modules: string[] = [];
  let at = 0;
  for (; steps[at]?.name === 'module' && at + 2 < steps.length; at += 2) {
    modules.push(`module.${steps[at + 1]?.name}${steps[at + 1]?.key}`);
  }
  return {
    modules,
    data: steps[at]?.name === 'data',
    type: steps.at(-2)?.name ?? '',
    name: steps.at(-1)?.name ?? '',
    key: steps.at(-1)?.key ?? '',
    block: steps.map(({ name }) => name).join('.'),
  };
}

const NAME = String.raw`[\p{L}\p{N}_-]{1,1024}`;
const INSTANCE = String.raw`${NAME}(?:\[(?:\d{1,20}|${QUOTED})\])?`;
// Bounded: callers pass one sentence or one short line.
const RESOURCE = new RegExp(
  String.raw`^(?:module\.${INSTANCE}\.){0,100}(?:data\.)?(?!action\.)${NAME}\.${INSTANCE}`,
  'u',
);

/** The address that a short text starts with: `aws_s3_bucket.logs` for `aws_s3_bucket.logs.arn. All values…`. */
export const resourceAtStartOf = (text: string): string | undefined => RESOURCE.exec(text)?.[0];

/** `aws` for `aws_s3_bucket`. */
export const providerNameOf = (type: string): string => type.split('_')[0] ?? type;
