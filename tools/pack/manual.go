package main

import (
	"cmp"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"dicetui/internal/cli"
)

// lastSections is what the commands' help does not say.
//
//go:embed sections.roff
var lastSections string

func writeManual(folder string) error {
	if err := os.MkdirAll(filepath.Join(folder, "man"), 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, "man", "dicetui.1"), []byte(manual()), 0o644)
}

// manual returns the man page, in roff.
func manual() string {
	root := cli.Commands()
	root.InitDefaultHelpFlag()
	root.InitDefaultVersionFlag()
	var p page
	p.add(".TH DICETUI 1", ".nh", ".ad l") // a hyphenated flag cannot be searched for
	p.add(".SH NAME", `dicetui \- `+escape(root.Short))
	p.add(".SH SYNOPSIS", `\fBdicetui\fR [flags] [NOTATION...]`, ".br", `\fBdicetui\fR COMMAND [flags] [ARGUMENT...]`)
	p.add(".SH DESCRIPTION")
	p.addText(root.Long)
	p.addExamples(root)
	p.add(".SH OPTIONS")
	root.LocalFlags().VisitAll(p.addFlag)
	p.add(".SH COMMANDS")
	p.addCommands(root)
	return p.String() + lastSections
}

type page struct{ strings.Builder }

func (p *page) add(lines ...string) { p.WriteString(strings.Join(lines, "\n") + "\n") }

func (p *page) addCommands(parent *cobra.Command) {
	for _, command := range parent.Commands() {
		if !command.IsAvailableCommand() {
			continue
		}
		p.add(`.SS "` + escape(parent.CommandPath()+" "+command.Use) + `"`)
		p.addText(cmp.Or(command.Long, command.Short+"."))
		command.LocalFlags().VisitAll(p.addFlag)
		p.addExamples(command)
		if command.Name() != "completion" { // cobra's help for each shell is long, and in Markdown
			p.addCommands(command)
		}
	}
}

func (p *page) addExamples(command *cobra.Command) {
	if command.HasExample() {
		p.addText("Examples:\n\n" + command.Example)
	}
}

// addText fills each paragraph, unless it is indented, as examples are.
func (p *page) addText(text string) {
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		if strings.HasPrefix(paragraph, " ") {
			p.add(".PP", ".nf", escape(paragraph), ".fi")
		} else {
			p.add(".PP", escape(strings.TrimSpace(paragraph)))
		}
	}
}

func (p *page) addFlag(flag *pflag.Flag) {
	if flag.Hidden {
		return
	}
	name := "--" + flag.Name
	if flag.Shorthand != "" {
		name = "-" + flag.Shorthand + ", " + name
	}
	value, usage := pflag.UnquoteUsage(flag)
	if !slices.Contains([]string{"", "0", "false", "[]"}, flag.DefValue) {
		usage += " (default " + flag.DefValue + ")"
	}
	name = `\fB` + escape(name) + `\fR`
	if value != "" {
		name += ` \fI` + escape(value) + `\fR`
	}
	p.add(".TP 4", name, escape(usage))
}

// specials would be obeyed, or typeset as characters that a shell does not know.
var specials = strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, `"`, `\(dq`, "`", `\(ga`, "^", `\(ha`, "~", `\(ti`, "\n.", "\n\\&.")

func escape(text string) string {
	var ascii strings.Builder
	for _, r := range specials.Replace("\n" + text)[1:] {
		if r > unicode.MaxASCII {
			fmt.Fprintf(&ascii, `\[u%04X]`, r)
		} else {
			ascii.WriteRune(r)
		}
	}
	return ascii.String()
}
