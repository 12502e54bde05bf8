/** 128 random bits in hexadecimal. Plain http has getRandomValues, but no randomUUID. */
export function newSecret(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, '0'),
  ).join('');
}
