//go:build !windows

package main

// holdWindow has nothing to do here: macOS leaves a terminal's window open when its program ends.
func holdWindow() {}
