// The short keys by which a catalogue holds its messages, so that it need not repeat their English.

export const KEY_LENGTH = 5;

/** FNV-1a, in base 36. The build fails if two messages have one key. */
export function keyOf(id: string, context = ''): string {
  const text = `${context}\u0004${id}`;
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(36).padStart(KEY_LENGTH, '0').slice(-KEY_LENGTH);
}
