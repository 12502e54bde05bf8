// The pseudo-locale. It has a chunk of its own, which only ?lang=en-XA fetches.

const PLAIN = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
const ACCENTED = 'áƀçðéƒĝĥíĵķłɱñöþǫŕšţüṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶŁṀÑÖÞǪŔŠŢÜṼŴẊÝŽ';
const GROWTH = 0.4;

/** Accents every letter, and repeats some so that the text is 40% longer. Arguments and tags stay as they are. */
export function disguise(text: string): string {
  let seen = 0;
  let added = 0;
  return text.replace(/\{\w+\}|<\/?\w+>|./gs, (piece) => {
    if (piece.length > 1) return piece;
    seen++;
    const letter = ACCENTED[PLAIN.indexOf(piece)];
    if (!letter) return piece;
    const extra = Math.round(seen * GROWTH) - added;
    added += extra;
    return letter.repeat(1 + extra);
  });
}
