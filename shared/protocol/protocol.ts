export { decodeServer, encodeClient } from './codec.ts';
export * from './messages.gen.ts';
export type { Option, Section, Unit } from './option.ts';
export { OPTIONS } from './options.gen.ts';
