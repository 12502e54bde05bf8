package main

import (
	"fmt"
	"os"
	"unsafe"

	"golang.org/x/sys/windows"
)

// holdWindow waits for Enter after a double click, when the window would close with the last words unread.
// Such a console has this process alone, while one that a person opened has their shell too.
func holdWindow() {
	var processes [2]uint32
	list := windows.NewLazySystemDLL("kernel32.dll").NewProc("GetConsoleProcessList")
	count, _, _ := list.Call(uintptr(unsafe.Pointer(&processes[0])), uintptr(len(processes)))
	if count == 1 && len(os.Args) == 1 {
		fmt.Fprint(os.Stderr, "Press Enter to close this window.")
		_, _ = fmt.Scanln() // any line will do, and so will none
	}
}
