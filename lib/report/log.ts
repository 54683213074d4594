/** All that the functions write to their log. */
export const LOG = {
  fileRead: 'Read a file',
  fileRefused: 'Refused a file',
  reviewAnswered: 'Answered a review',
  swept: 'Made the hourly sweep',
  messageFailed: 'A message failed, and will come again',
  channelRefused: 'A channel refused a message',
  reportNotSaved: 'A report could not be saved, so an alert goes without its link',
  digestNotSent: 'A digest was not sent',
  stackUnreadable: 'A stack could not be read',
  pageUnreadable: 'No stack of this page could be read',
  summaryMissing: (page: number): string => `The summary of page ${page} of the sweep is missing`,
  upgradeUnfinished: 'The upgrade of stored data goes on in an hour',
} as const;
