package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"dicetui/internal/history"
	"dicetui/internal/render/journal"
	"dicetui/internal/spreadsheet"
	"dicetui/internal/text"
)

type historyFlags struct {
	filterFlags
	json, csv, excel, markdown bool
	limit                      countFlag
}

func (a *app) historyCommand() *cobra.Command {
	const listedByDefault = 20
	var flags historyFlags
	command := &cobra.Command{
		Use:   "history [TEXT...]",
		Short: "List past rolls and spins, newest first",
		Long: `List past rolls and spins, newest first. With words, list those that have them all in
what was typed or is shown, such as a description, a verdict, "nat 20" or a symbol.`,
		Example: `  dicetui history
  dicetui history --limit 5 fireball
  dicetui history --since 4h critical hit
  dicetui history --excel > rolls.csv
  dicetui history --markdown --since 5h > session.md`,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	command.RunE = a.action(func(args []string) error {
		if flags.json && (flags.csv || flags.excel) {
			return usageError{errors.New("give --json, or --csv or --excel, not both")}
		}
		if flags.markdown && (flags.json || flags.csv || flags.excel) {
			return usageError{errors.New("give --markdown or another export, not both")}
		}
		filter, err := flags.filter(args)
		if err != nil {
			return err
		}
		filter.SkipsUndone = flags.markdown
		wantsAll := flags.json || flags.csv || flags.excel || flags.markdown || !filter.Since.IsZero()
		if !command.Flag("limit").Changed && !wantsAll {
			flags.limit.n = listedByDefault
		}
		return a.history(flags, filter)
	})
	addJSONFlag(command, &flags.json)
	flags.addTo(command)
	command.Flags().BoolVar(&flags.csv, "csv", false, "print CSV")
	command.Flags().BoolVar(&flags.excel, "excel", false, "print CSV that Excel opens as it should, with verdicts")
	command.Flags().BoolVar(&flags.markdown, "markdown", false, "print a journal in plain words, oldest first")
	command.Flags().Var(&flags.limit, "limit", "list at most this many; 0 is all (default 20, or all with --since or an export)")
	command.AddCommand(a.clearCommand())
	return command
}

func (a *app) history(flags historyFlags, filter history.Filter) error {
	if _, err := a.store(); err != nil {
		return err
	}
	buffer := bufio.NewWriter(a.Stdout)
	write := a.out.entriesAsText(buffer)
	table := spreadsheet.NewWriter(buffer)
	switch {
	case flags.json:
		write = entriesAsJSON(buffer)
	case flags.markdown:
		write = journal.Markdown(buffer)
	case flags.excel:
		table, _ = spreadsheet.NewExcelWriter(buffer) // the buffer keeps any error
		write = entriesAsCSV(table, time.DateTime)
	case flags.csv:
		write = entriesAsCSV(table, time.RFC3339)
	}
	listed, err := a.eachEntry(a.kept.Entries(filter, cmp.Or(flags.limit.n, math.MaxInt64), flags.markdown), write)
	err = cmp.Or(table.Flush(), buffer.Flush(), err)
	if err == nil && listed == 0 && a.out.isTerminal {
		a.err.tell(a.err.Muted.Draw("No rolls or spins to list."))
	}
	return err
}

// eachEntry reports a damaged entry, and goes on.
func (a *app) eachEntry(entries iter.Seq2[history.Entry, error], visit func(history.Entry) error) (listed int64, failure error) {
	for entry, err := range entries {
		if err != nil {
			return listed, a.kept.WithPath(err)
		}
		listed++
		if whole, damage := a.kept.Whole(entry); damage != nil {
			a.report("", a.kept.WithPath(damage))
			failure = errReported
		} else if err := visit(whole); err != nil {
			return listed, err
		}
	}
	return listed, failure
}

func (a *app) clearCommand() *cobra.Command {
	var confirmed bool
	command := &cobra.Command{
		Use:               "clear",
		Short:             "Remove every roll and spin; saved rolls, counters and decks are kept",
		Example:           "  dicetui history clear\n  dicetui history clear --yes",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              a.action(func([]string) error { return a.clearHistory(confirmed) }),
	}
	command.Flags().BoolVarP(&confirmed, "yes", "y", false, "do not ask first")
	return command
}

func (a *app) clearHistory(confirmed bool) error {
	store, err := a.store()
	if err != nil {
		return err
	}
	count, err := store.Count()
	if err != nil {
		return a.kept.WithPath(err)
	}
	results := text.Count(count, "result")
	if count > 0 && !confirmed && !a.confirm("Remove "+results+" from the history? Saved rolls, counters and decks are kept.") {
		return errors.New("nothing was removed; answer y, or use --yes")
	}
	if err := store.Clear(); err != nil {
		return a.kept.WithPath(err)
	}
	a.err.tell("removed " + results)
	return nil
}

func (a *app) confirm(question string) bool {
	_, _ = fmt.Fprint(a.Stderr, question+" [y/N] ")
	answer, err := bufio.NewReader(io.LimitReader(a.Stdin, 100)).ReadString('\n')
	if err != nil || !a.readsFromTerminal() {
		a.err.tell("") // no typed line break has ended the question
	}
	answer = strings.ToLower(strings.TrimSpace(answer))
	return answer == "y" || answer == "yes"
}

// commandPatience is how long a command waits for another process's lock. No one
// is kept from playing, and many commands may be queueing.
const commandPatience = 10 * time.Second

// store returns the file itself, for commands that are useless without it.
func (a *app) store() (*history.Store, error) {
	store := a.kept.Store()
	store.SetPatience(commandPatience)
	if _, err := store.Latest(); err != nil {
		return nil, fmt.Errorf("cannot open the history and saved rolls: %w", a.kept.WithPath(err))
	}
	return store, nil
}

// closeHistory lists what the screen showed and could not store, so that it can
// still be copied from the terminal.
func (a *app) closeHistory() error {
	lost, anyLost := errors.AsType[*history.LostError](a.kept.Close())
	if !anyLost {
		return nil
	}
	a.report("", lost)
	if lost.More > 0 {
		a.err.tell("  " + text.Count(lost.More, "earlier result") + ", then")
	}
	for _, result := range lost.Results {
		a.err.tell("  " + text.Clean(result))
	}
	return errReported
}
