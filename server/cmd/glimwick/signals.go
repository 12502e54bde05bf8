package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// untilSignal returns a context that ends on Ctrl+C, SIGTERM or SIGHUP. A second Ctrl+C or SIGTERM ends the process at once.
func untilSignal() context.Context {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	if signal.Ignored(syscall.SIGHUP) { // by nohup
		return ctx
	}
	// SIGHUP stays caught, since a terminal that closes sends it twice: from the shell, and from the kernel.
	hungUp, _ := signal.NotifyContext(ctx, syscall.SIGHUP)
	return hungUp
}

// surviveBrokenPipes makes a write to standard output or error fail when its reader has gone. Go's default is to end the process.
func surviveBrokenPipes() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }
