import { CODE_LENGTH } from '../../../../shared/protocol/protocol.ts';

/** A whole code, and then a character that cannot be in one. */
const COMPLETE = new RegExp(`^(?:[^A-Z0-9]*[A-Z0-9]){${CODE_LENGTH}}(?![A-Z0-9])`);

/**
 * The room code in what somebody typed or pasted, or in an invite's address with whatever a chat program has
 * left stuck to it. The server's CleanCode does the same.
 */
export function cleanCode(typed: string): string {
  const text = unescaped(typed)
    .normalize('NFKD')
    .toUpperCase()
    .replace(/^.*\/R\/([^/?#]*).*$/s, '$1');
  return (COMPLETE.exec(text)?.[0] ?? text).replace(/[^A-Z0-9]/g, '');
}

function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
