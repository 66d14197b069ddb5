package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"dicetui/internal/history"
	"dicetui/internal/ledger"
	"dicetui/internal/render"
	"dicetui/internal/render/diceview"
	"dicetui/internal/session"
	"dicetui/internal/text"
)

func (a *app) savedCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:   "saved",
		Short: "List the saved rolls and counters",
		Example: `  dicetui roll '@attack = 1d20+7 vs 15; 1d8+4'
  dicetui saved > mine.dice
  dicetui roll < mine.dice
  dicetui saved rm attack`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              a.action(func([]string) error { return a.listSaved(asJSON) }),
	}
	addJSONFlag(command, &asJSON)
	command.AddCommand(&cobra.Command{
		Use:     "rm NAME...",
		Short:   "Remove saved rolls and their counters",
		Example: "  dicetui saved rm attack",
		ValidArgsFunction: func(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
			return a.savedNames(typed[:len(typed)-len(strings.TrimPrefix(typed, "@"))], typed)
		},
		RunE: a.action(a.removeSaved),
	})
	return command
}

type savedLine struct {
	Name       string `json:"name"`
	Parameters string `json:"parameters,omitempty"`
	Notation   string `json:"notation"`
	Counter    bool   `json:"counter,omitempty"`
}

func (a *app) listSaved(asJSON bool) error {
	store, err := a.store()
	if err != nil {
		return err
	}
	rolls, err := store.SavedRolls()
	if err != nil {
		return a.kept.WithPath(err)
	}
	balances, err := store.Balances()
	if err != nil {
		return a.kept.WithPath(err)
	}
	saved := session.SavedOf(rolls).WithCounters(balances)
	if len(saved) == 0 && a.out.isTerminal {
		a.err.tell(a.err.Muted.Draw("No saved rolls. Save one with: dicetui roll '@fireball = 8d6'"))
	}
	if rolls = saved.InOrderOfUse(); asJSON {
		rolls = saved.Sorted()
	}
	for _, roll := range rolls {
		for _, line := range savedLines(roll, balances.Of(roll.Name)) {
			if asJSON {
				err = jsonLines(a.Stdout).Encode(line)
			} else {
				_, err = fmt.Fprintln(a.Stdout, line.draw(a.out.Theme))
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// savedLines returns any definition of a name, and then any counter that lies over it.
func savedLines(roll history.SavedRoll, balance ledger.Balance) (lines []savedLine) {
	if roll.Notation != "" {
		lines = append(lines, savedLine{roll.Name, roll.Parameters, roll.Notation, false})
	}
	if balance.Counter != nil {
		lines = append(lines, savedLine{Name: balance.Name, Notation: balance.Counter.String(), Counter: true})
	}
	return lines
}

func (l savedLine) draw(t *render.Theme) string {
	if l.Counter {
		return t.Accent.Draw("@"+l.Name) + " := " + l.Notation
	}
	return diceview.SavedRoll(t, history.SavedRoll{Name: l.Name, Parameters: l.Parameters, Notation: l.Notation})
}

func (a *app) removeSaved(names []string) error {
	if len(names) == 0 {
		return usageError{errors.New("name the saved roll to remove")}
	}
	store, err := a.store()
	if err != nil {
		return err
	}
	for _, name := range names {
		balances := a.kept.Balances()
		roll, err := session.SavedIn(a.kept).WithCounters(balances).Get(strings.TrimPrefix(name, "@"))
		if err != nil {
			return err
		}
		if err := store.Remove(roll.Name); err != nil {
			return a.kept.WithPath(err)
		}
		for _, line := range savedLines(roll, balances.Of(roll.Name)) {
			a.err.tell("removed " + line.draw(a.err.Theme))
		}
		for _, user := range session.SavedIn(a.kept).Using(roll.Name) {
			a.warn(fmt.Sprintf("@%s uses @%s, and will not roll without it", user.Name, roll.Name))
		}
	}
	return nil
}

func (a *app) savedNames(prefix, typed string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
	for _, roll := range session.SavedIn(a.kept).WithCounters(a.kept.Balances()).Sorted() {
		if name := prefix + roll.Name; strings.HasPrefix(text.Fold(name), text.Fold(typed)) {
			names = append(names, cobra.CompletionWithDesc(name, cmp.Or(roll.Notation, "a counter")))
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
