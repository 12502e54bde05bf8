export { decodeServer, encodeClient } from './codec.ts';
export * from './messages.gen.ts';
