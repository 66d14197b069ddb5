package session

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"dicetui/internal/history"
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
	checked, err := Read(line, withoutSuggestions{s.Names()})
	if err == nil {
		return checked, true
	}
	plan.Save = history.SavedRoll{Name: parsed.SaveAs, Parameters: parsed.ParameterList(), Notation: parsed.In(plan.Line)}
	used := resolve.Mentions(parsed)
	if len(used) == 0 || s.leadsTo(text.Fold(parsed.SaveAs), used) {
		return Plan{}, false // the fault is its own
	}
	if earlier, _ := s.History.FindSaved(parsed.SaveAs); earlier.Name != "" && !errors.Is(err, resolve.ErrUnknown) {
		return Plan{}, false
	}
	s.unchecked = append(s.unchecked, parsed.SaveAs)
	return plan, true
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
			if roll, _ := s.History.FindSaved(key); roll.Name != "" {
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
	var names resolve.Lookup = s.Names()
	for _, name := range s.unchecked {
		if len(faults) == mostSuggestions {
			names = withoutSuggestions{s.Names()}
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
type withoutSuggestions struct{ resolve.Lookup }

func (withoutSuggestions) Names(string) []string { return nil }
