import { snakeCase } from './conventions.js';
import { endingIn } from './hints.js';

/** Whatever lies under such a name says where or what was deployed. */
const OF_A_DEPLOYMENT = endingIn(
  'region location zone account account_id project project_id subscription subscription_id tenant tenant_id sha commit revision build release image host hostname domain endpoint url env environment stage',
);

/** Words of one kind that belong to one account, place or moment. */
const WORDS = [
  // An ARN, a URL or a resource's path.
  /^(?:arn:|[a-z]{2,10}:\/\/|\/?(?:projects|subscriptions|organizations|folders)\/)/i,
  // An account, an epoch, a commit, a UUID or an ID such as `sg-0a1b2c3d`.
  /\d{9}|(?<![a-z\d])(?=[a-f]{0,40}\d)(?=\d{0,40}[a-f])[\da-f]{7}/i,
  // A region of AWS, Google or Azure.
  /(?<![a-z])[a-z]{2,12}(?:-gov)?-(?:central|north|south|east|west){1,2}-?\d|^(?:central|north|south|east|west){1,2}(?:us|europe|asia|india)\d?$/i,
  // A date, an address, a mail address or a domain.
  /\d{4}-\d\d-\d\d|\d\.\d{1,3}\.\d{1,3}\.\d|@|[a-z\d]\.[a-z]{2,12}\.?(?:$|[:/])/i,
];
/** They look like domains and dates, and are the same for everyone. */
const SHARED_BY_ALL =
  /^(?:20(?:08|12)-10-17|[\w-]{1,60}\.amazonaws\.com|[\w./-]{1,200}\.(?:html?|json|ya?ml|js|py|txt|zip|handler)|0\.0\.0\.0\/0|arn:aws:iam::aws:policy\/[\w/-]{1,200})$/;

/** The parts of a text that would be wrong in another environment: an account, region, ARN, commit, domain or time. */
export function partsOfOneEnvironment(text: string, name: string): string[] {
  if (text !== '' && namesADeployment(name)) return [text];
  const words = text.split(/[\s"',;=[\]{}]/);
  return words.filter((word) => !SHARED_BY_ALL.test(word) && WORDS.some((kind) => kind.test(word)));
}

export const namesADeployment = (name: string): boolean =>
  OF_A_DEPLOYMENT.test(snakeCase(name).replace(/[^a-z\d]/g, '_'));
