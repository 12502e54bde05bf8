import { fileURLToPath } from 'node:url';

/** The flags of a server that offers the mode `everything`, which shows all that a mode can. */
export const WITH_EVERYTHING = { scripts: fileURLToPath(new URL('../scripts', import.meta.url)) };
