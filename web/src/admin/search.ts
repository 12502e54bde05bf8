/** Text as it is searched: without case, accents or apostrophes, which keyboards write in several ways. */
function plain(text: string): string {
  return text
    .replace(/['’‘ʼ`´]/g, '')
    .normalize('NFKD')
    .replace(/\p{Diacritic}/gu, '')
    .toUpperCase();
}

/** Whether each word that was typed is somewhere in the texts. */
export function matches(typed: string, texts: string[]): boolean {
  const searched = plain(texts.join(' '));
  return plain(typed)
    .split(/\s+/)
    .every((word) => searched.includes(word));
}
