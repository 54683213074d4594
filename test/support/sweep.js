import { hourlySweep, runSweepJob } from '../../lib/service/sweep/hourly-sweep.js';

/** Starts a sweep at this time. Jobs that it queues are in `queued`, for `run`; the news that it finds is in `jobs`. */
export async function sweepAt(service, time, channels, pageSize) {
  service.time = time;
  const [jobs, queued, unreadable, reports] = [[], [], [], {}];
  const targets = {
    channels: new Map(Object.entries(channels)),
    outbox: { enqueue: async (job) => 'stack' in job && jobs.push(job) },
    reportStore: {
      async save(name, html) {
        reports[name] = html;
        return `https://reports.example.com/${name}`;
      },
    },
    enqueue: async (job) => queued.push(JSON.parse(JSON.stringify(job))),
    onUnreadable: (stack) => unreadable.push(stack),
  };
  const result = await hourlySweep(service.context, targets, pageSize);
  return { ...result, jobs, queued, unreadable, reports, run: (job) => runSweepJob(service.context, targets, job) };
}
