// Package quietterm stops Bubble Tea from querying the terminal as it is
// imported. That query swallows typed-ahead input, and takes five seconds on a
// terminal that does not answer, even for a command that draws no screen.
//
// Go initialises packages in the order of their import paths, once their own
// imports are ready. This one imports only os, and so runs first.
package quietterm

import "os"

var term, termWasSet = os.LookupEnv("TERM")

func init() { _ = os.Setenv("TERM", "dumb") }

// Restore gives TERM its value back. Call it first thing in main.
func Restore() {
	if termWasSet {
		_ = os.Setenv("TERM", term)
	} else {
		_ = os.Unsetenv("TERM")
	}
}
