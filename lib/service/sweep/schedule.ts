import { type Settings, WEEKDAYS } from '../../settings/input.js';
import { memoized } from '../../util/memoize.js';
import { DAY, HOUR } from '../../util/time.js';

const clockIn = memoized(
  (timeZone) =>
    new Intl.DateTimeFormat('en-US', {
      timeZone,
      year: 'numeric',
      month: 'numeric',
      day: 'numeric',
      hour: 'numeric',
      hourCycle: 'h23',
    }),
);

/** The latest digest that has fallen due: its local date, and to within the hour, when. */
export function latestDue({ day, hour, timeZone }: Settings['digest'], now: number): { week: string; at: number } {
  const local = Object.fromEntries(
    clockIn(timeZone)
      .formatToParts(now)
      .map(({ type, value }) => [type, Number(value)]),
  );
  const today = Date.UTC(local.year ?? 0, (local.month ?? 1) - 1, local.day);
  const hoursPast = (local.hour ?? 0) - hour;
  const daysPast = (new Date(today).getUTCDay() - WEEKDAYS.indexOf(day) + 7) % 7 || (hoursPast < 0 ? 7 : 0);
  return {
    week: new Date(today - daysPast * DAY).toISOString().slice(0, 10),
    at: now - daysPast * DAY - hoursPast * HOUR,
  };
}
