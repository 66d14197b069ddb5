package main

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/cli"
)

var (
	// shellExample is a line or a code span that starts with the program or a flag.
	shellExample = regexp.MustCompile("(?m)^(?:\\$ .*|[ \t]*(?:dicetui |--?[a-z]).*)|`(?:dicetui |--[a-z])[^`]*`")
	// PowerShell and sh both leave these alone. An apostrophe in a word opens nothing.
	quotedOrComment = regexp.MustCompile(`\B'[^']*'|"[^"]*"| #.*`)
	unquotedName    = regexp.MustCompile(`@\pL`)
)

// unquotedExamples returns the shell examples in which PowerShell would take an @name.
func unquotedExamples(text string) (found []string) {
	for _, example := range shellExample.FindAllString(text, -1) {
		if unquotedName.MatchString(quotedOrComment.ReplaceAllString(example, "")) {
			found = append(found, example)
		}
	}
	return found
}

func TestUnquotedNamesAreFound(t *testing.T) {
	for _, bad := range []string{"$ dicetui @pbta", "  dicetui odds --for @n=1..2 '(@n)d6'", "`dicetui deal @deck`", "`--for @n=1,2`", "  --for LIST  a name's values, as @n=1, or a roll's"} {
		assert.Equal(t, []string{bad}, unquotedExamples(bad))
	}
	assert.Empty(t, unquotedExamples("$ dicetui '@a' \"@b\" # or @c\n@a: 1 = 1\ndicetui: did you mean @a?\nType `@a`."))
}

func TestTheDocsQuoteNamesForTheShell(t *testing.T) {
	pages, err := filepath.Glob("../../docs/*.md")
	require.NoError(t, err)
	for _, page := range append(pages, "../../README.md", "../../CHANGELOG.md") {
		text, err := os.ReadFile(page)
		require.NoError(t, err)
		assert.Empty(t, unquotedExamples(string(text)), page)
	}
}

func TestTheHelpQuotesNamesForTheShell(t *testing.T) {
	var check func(*cobra.Command)
	check = func(command *cobra.Command) {
		assert.Empty(t, unquotedExamples(command.Long+"\n"+command.UsageString()), command.CommandPath())
		for _, child := range command.Commands() {
			check(child)
		}
	}
	check(cli.Commands())
}
