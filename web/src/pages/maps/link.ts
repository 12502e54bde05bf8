/** The id in what somebody has pasted: a map's link, the address of its text, or the id alone. */
export function mapIdIn(pasted: string): string | null {
  const [, inLink, alone] = /\/(?:m|api\/maps)\/([\w-]+)|^([\w-]{1,64})$/.exec(pasted.trim()) ?? [];
  return inLink ?? alone ?? null;
}
