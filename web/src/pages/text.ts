const graphemes = 'Segmenter' in Intl ? new Intl.Segmenter() : null;

/**
 * The first `most` characters, counted as a reader sees them, so that no emoji is cut in two. A browser
 * that cannot count them leaves the text whole, and the limit to the server.
 */
export function clip(text: string, most: number): string {
  if (!graphemes || text.length <= most) return text;
  return text.slice(0, [...graphemes.segment(text)][most]?.index);
}

/** Text as a search compares it: whatever the case, the accents and the kind of apostrophe. */
export function searchable(text: string): string {
  return text
    .replace(/[‘’ʼ´`]/g, "'")
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();
}
