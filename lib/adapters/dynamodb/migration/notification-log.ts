import type { NotificationLog } from '../../../history/news/news.js';

/** 0.1.0 told each finding alone, so its entries name no group. */
export const migrateNotificationLog = (log: NotificationLog): NotificationLog => log;
