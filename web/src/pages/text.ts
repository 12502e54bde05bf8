const graphemes = 'Segmenter' in Intl ? new Intl.Segmenter() : null;

/**
 * The first `most` characters, counted as a reader sees them, so that no emoji is cut in two. A browser
 * that cannot count them leaves the text whole, and the limit to the server.
 */
export function clip(text: string, most: number): string {
  if (!graphemes || text.length <= most) return text;
  return text.slice(0, [...graphemes.segment(text)][most]?.index);
}

/** Such as 1:05. */
export function clockText(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** Such as "1 spark" and "2 sparks". */
export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

/** Such as 1st and 12th. */
export function ordinal(place: number): string {
  const teens = place % 100 >= 11 && place % 100 <= 13;
  return place + ((!teens && ['th', 'st', 'nd', 'rd'][place % 10]) || 'th');
}

/** What `<bdi>` does, for a user's text inside a plain string: it cannot reorder its neighbours. */
export function isolate(text: string): string {
  return `\u2068${text}\u2069`;
}

/** Text as a search compares it: whatever the case, the accents and the kind of apostrophe. */
export function searchable(text: string): string {
  return text
    .replace(/[‘’ʼ´`]/g, "'")
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();
}
