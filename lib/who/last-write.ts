import { type ChangedBy, changedByOf } from '../plan/attribution.js';
import { arrayIn, type Json, objectIn, stringifyJson, stringsAmong } from '../plan/json/lossless.js';
import type { AwsObject } from './aws-object.js';
import { canExplain, isOfKind } from './event-name.js';
import type { TrailEvent } from './trail-event.js';

/**
 * The last successful write to the object that was not Terraform's own apply.
 * @param until when the plan was made. It cannot show a later write.
 */
export function lastWrite(events: readonly TrailEvent[], object: AwsObject, until: number): ChangedBy | undefined {
  const writes = events
    .filter((event) => event.time <= until && wroteTo(event, object))
    .sort((one, other) => other.time - one.time);
  const last = writes.find(({ isTerraform }) => !isTerraform);
  // If the last writer has no name, the one before is not named instead.
  const changedBy = last && changedByOf(last.principal, last.time, last.name);
  return changedBy && last !== writes[0] ? { ...changedBy, appliedSince: true } : changedBy;
}

/** The one place where an event is tied to an object. */
function wroteTo(event: TrailEvent, object: AwsObject): boolean {
  const isInAccount = object.account === undefined || event.account === object.account;
  // Only the object's region is asked.
  const isInRegion = !event.region || !object.region || event.region === object.region;
  const isInPlace = event.source === object.eventSource && isInAccount && isInRegion;
  return event.hasWritten && isInPlace && canExplain(event.name, object) && isSubject(object, event);
}

/** A rule that lets another security group in names that group too, but deeper in its parameters. */
function isSubject(object: AwsObject, { parameters, resources }: TrailEvent): boolean {
  const { names, path } = object;
  const given = outerParameters(parameters);
  const subjects = given.filter(([key]) => identifies(key, object)).map(([, value]) => value);
  if (subjects.some((subject) => names.includes(subject))) return true;
  const isGiven = (step: string): boolean => given.some(([, value]) => value === step || value.endsWith(`/${step}`));
  if (path.length > 1 && subjects.includes(path.at(-1) ?? '') && path.every(isGiven)) return true;

  const all = stringifyJson(parameters ?? null);
  const isListedAlone = resources.length > 0 && resources.every((resource) => names.includes(resource));
  return isListedAlone && subjects.length === 0 && !names.some((name) => all.includes(JSON.stringify(name)));
}

/** For a role, `roleName` does, and `policyName` does not, though the two often have one value. */
function identifies(key: string, object: AwsObject): boolean {
  const kind = key
    .toLowerCase()
    .replace(/(?:id|identifier|name|arn|url)s?$/, '')
    .replace(/^db/, '');
  return kind === 'resource' || isOfKind(kind, object);
}

/** The strings at the top of a request. EC2 wraps some in `…Request`, and its lists in `instancesSet.items`. */
function outerParameters(parameters: Json | undefined): (readonly [key: string, value: string])[] {
  return Object.entries(objectIn(parameters)).flatMap(([key, value]) => {
    if (key.endsWith('Request')) return outerParameters(value);
    if (key.endsWith('Set')) return arrayIn(objectIn(value).items).flatMap(outerParameters);
    return stringsAmong(typeof value === 'string' ? [value] : value).map((text) => [key, text] as const);
  });
}
