const RELATIVE = new Intl.RelativeTimeFormat('en', { numeric: 'auto', style: 'short' });
const DATE = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium' });

const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** "5 min. ago" within the week, and the date after that. */
export function ago(time: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000);
  const hours = Math.floor(minutes / 60);
  const days = Math.floor(hours / 24);
  if (minutes < 1) return 'just now';
  if (hours < 1) return RELATIVE.format(-minutes, 'minute');
  if (days < 1) return RELATIVE.format(-hours, 'hour');
  return days < 7 ? RELATIVE.format(-days, 'day') : DATE.format(new Date(time));
}

export function dateAndTime(time: string): string {
  return MOMENT.format(new Date(time));
}
