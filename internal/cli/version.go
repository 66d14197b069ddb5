package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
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

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "version",
		Short:             "Print the version",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(*cobra.Command, []string) error {
			a.started = true // not a.action, which a faulty library path would stop
			return a.out.print("dicetui " + version())
		},
	}
}
