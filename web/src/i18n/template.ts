// Reads the part of ICU's message format that English sources use, into Lingui's compiled form. Catalogues are
// compiled by the build, so no page needs a full parser.
//
// A plain {name} stays in the text. It is filled in after Lingui has chosen the plural forms, because Lingui
// would decode escapes such as \u0041 in what a player typed.

export type Choice = [name: string, type: string, forms: Record<string, Token[]>];
export type Token = string | Choice;

const CHOICE = /^\{(\w+),\s*(plural|selectordinal),/;
const FORM = /^\s*=?(\w+)\s*\{/;
const TEXT = /^(?:\{\w+\}|[^{}#])+/;
const MAX_DEPTH = 4;

/** A template that is malformed, or nests deeper than MAX_DEPTH, is all text. */
export function parseTemplate(template: string): Token[] {
  let rest = template;
  const take = (pattern: RegExp) => {
    const found = pattern.exec(rest);
    if (found) rest = rest.slice(found[0].length);
    return found;
  };

  function readTokens(depth: number): Token[] | undefined {
    const tokens: Token[] = [];
    while (rest && rest[0] !== '}') {
      const token = (take(TEXT) ?? take(/^#/))?.[0] ?? readChoice(depth + 1);
      if (!token) return undefined;
      tokens.push(token);
    }
    return tokens;
  }

  function readChoice(depth: number): Choice | undefined {
    const [, name, type] = take(CHOICE) ?? [];
    if (!name || !type || depth > MAX_DEPTH) return undefined;
    const forms: Choice[2] = {};
    for (let form = take(FORM); form; form = take(FORM)) {
      const tokens = readTokens(depth);
      if (!tokens || !take(/^\}/)) return undefined;
      forms[form[1] as string] = tokens;
    }
    return forms.other && take(/^\s*\}/) ? [name, type, forms] : undefined;
  }

  const tokens = readTokens(0);
  return tokens && !rest ? tokens : [template];
}
