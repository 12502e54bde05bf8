/** The text if it fits, or else its longest beginning that does with an ellipsis. No character is cut in two. */
export function ellipsize(text: string, fits: (text: string) => boolean): string {
  if (fits(text)) return text;
  let kept = '';
  // Firefox before 125 has no Segmenter, and cuts between code points.
  const characters = Intl.Segmenter
    ? Array.from(new Intl.Segmenter().segment(text), (it) => it.segment)
    : text;
  for (const segment of characters) {
    if (!fits(`${kept}${segment}…`)) break;
    kept += segment;
  }
  return `${kept}…`;
}
