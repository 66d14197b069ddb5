package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// release is set by the Makefile, through the linker.
var release string

func version() string {
	var module string
	if info, known := debug.ReadBuildInfo(); known {
		module = info.Main.Version
	}
	return fmt.Sprintf("%s (%s, %s/%s)", cmp.Or(release, module, "unknown"), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
