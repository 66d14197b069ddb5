package session

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"dicetui/internal/history"
	"dicetui/internal/ledger"
	"dicetui/internal/parser"
	"dicetui/internal/resolve"
	"dicetui/internal/text"
)

// importDefinition accepts more than the prompt would, since a file of saved rolls
// must arrive whole. The names that one uses may come later, or may have been
// removed or changed since it was saved. ImportFaults reports what is still wrong
// at the end.
func (s *Session) importDefinition(line string) (plan Plan, accepted bool) {
	if !strings.Contains(line, "=") || !strings.Contains(line, "@") {
		return Plan{}, false
	}
	plan.Line = text.Clean(line)
	parsed, err := parser.Parse(plan.Line)
	if err != nil || parsed.SaveAs == "" {
		return Plan{}, false
	}
	checked, err := Read(line, withoutSuggestions(s.World()))
	if err == nil {
		return checked, true
	}
	plan.Save = history.SavedRoll{Name: parsed.SaveAs, Parameters: parsed.ParameterList(), Notation: parsed.In(plan.Line)}
	used := resolve.Mentions(parsed)
	if len(used) == 0 || s.leadsTo(text.Fold(parsed.SaveAs), used) {
		return Plan{}, false // the fault is its own
	}
	if earlier := s.savedLookup().roll(parsed.SaveAs); earlier.Name != "" && !errors.Is(err, resolve.ErrUnknown) {
		return Plan{}, false
	}
	s.unchecked = append(s.unchecked, parsed.SaveAs)
	return plan, true
}

// readOrImport is Read, but lets a file restore a counter whatever has become of the names under it.
func (s *Session) readOrImport(line string) (Plan, error) {
	plan, err := s.Read(line)
	if err == nil || !s.Importing {
		return plan, err
	}
	parsed, _ := parser.Parse(text.Clean(line)) // one that does not parse is no counter
	if !parsed.IsCounter() {
		return plan, err
	}
	if under := s.savedLookup().roll(parsed.Rolls[0].Counter.Name); under.Name != "" && mentions(under) == nil {
		return plan, err // no counter can have been over that
	}
	if restored, failure := Read(line, resolve.World{Balances: s.World().Balances}); failure == nil {
		return restored, nil
	}
	return plan, err
}

// leadsTo reports whether some saved rolls are, or use, the one with a folded name.
func (s *Session) leadsTo(name string, from []string) bool {
	seen := map[string]bool{}
	for range parser.MaxDepth {
		if slices.Contains(from, name) {
			return true
		}
		var next []string
		for _, key := range from {
			if seen[key] {
				continue
			}
			seen[key] = true
			if roll := s.savedLookup().roll(key); roll.Name != "" {
				next = append(next, mentions(roll)...)
			}
		}
		from = next
	}
	return false
}

// ImportFaults says which imported rolls were saved, but cannot be rolled.
func (s *Session) ImportFaults() (faults []error) {
	const mostSuggestions = 10
	names := s.World()
	for _, name := range s.unchecked {
		if len(faults) == mostSuggestions {
			names = withoutSuggestions(names)
		}
		roll, _ := s.History.FindSaved(name)
		_, err := Read(roll.Line(), names)
		if fault, failed := errors.AsType[*parser.Error](err); failed {
			faults = append(faults, fmt.Errorf("@%s is saved, but cannot be rolled yet: %s", roll.Name, fault.Reason()))
		}
	}
	return faults
}

// withoutSuggestions spares a search of all names for each one that is unknown.
func withoutSuggestions(world resolve.World) resolve.World {
	quiet := unsuggested{world.Definitions, world.Balances}
	return resolve.World{Definitions: quiet, Balances: quiet}
}

type unsuggested struct {
	resolve.Lookup
	resolve.Balances
}

func (unsuggested) Names(string) []string { return nil }
func (unsuggested) All() []ledger.Balance { return nil }
