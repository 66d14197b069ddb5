// Dicetui rolls dice, shows their exact odds, and spins ways slots, in a
// terminal.
package main

import (
	"os"
	"runtime/debug"

	"dicetui/internal/cli"
	"dicetui/internal/odds"
	"dicetui/internal/quietterm"
)

func main() {
	quietterm.Restore()
	debug.SetMemoryLimit(odds.SoftMemoryLimit)
	os.Exit(cli.Run(os.Args[1:], cli.ThisSystem()))
}
