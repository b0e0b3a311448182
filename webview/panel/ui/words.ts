export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** The time since an ISO date, such as "5 min". */
export function timeSince(date: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(date)) / 60_000);
  return minutes < 120 ? `${minutes || "<1"} min` : `${Math.floor(minutes / 60)} h`;
}
