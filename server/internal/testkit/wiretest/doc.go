// Package wiretest has only tests: those of the whole server, through real sockets.
//
// Most own the clock and tick the loop by hand, so that they count steps and frames, and give the
// same result on a busy machine.
package wiretest
