// Which of the game's languages suits a list of wanted ones.

function likelyForm(tag: string): Intl.Locale | undefined {
  try {
    return new Intl.Locale(tag).maximize();
  } catch {
    return undefined; // The tag may come from the address, and be anything.
  }
}

/**
 * The tag of `offered` for the first of `wanted` that has one in its language and script, so pt-BR gets pt and
 * zh-SG gets zh-Hans. Another script is the last resort: zh-TW gets zh-Hans only if nothing else is wanted.
 */
export function matchLanguage(wanted: readonly string[], offered: readonly string[]): string | undefined {
  let otherScript: string | undefined;
  for (const want of wanted.map(likelyForm)) {
    const related = offered.filter((tag) => likelyForm(tag)?.language === want?.language);
    const readable = related.filter((tag) => likelyForm(tag)?.script === want?.script);
    if (readable[0]) return readable.find((tag) => likelyForm(tag)?.region === want?.region) ?? readable[0];
    otherScript ??= related[0];
  }
  return otherScript;
}
