package resolve

import (
	"fmt"
	"slices"
	"strings"

	"dicetui/internal/text"
)

// Likely returns the candidates that a name may be a typo of, and then the start of.
func Likely(name string, candidates []string) []string {
	likely := completions(name, candidates)
	if closest, found := text.Closest(name, candidates); found {
		return slices.Insert(slices.DeleteFunc(likely, func(other string) bool { return other == closest }), 0, closest)
	}
	return likely
}

// Names implements Lookup. A lookup with a name that has the very letters leaves
// out those whose names only look alike.
func (c Chain) Names(like string) []string {
	var having, alike []string
	hasLetters := func(name string) bool { return strings.Contains(text.Fold(name), text.Fold(like)) }
	for _, lookup := range c {
		if names := lookup.Names(like); slices.ContainsFunc(names, hasLetters) {
			having = append(having, names...)
		} else if len(alike) == 0 {
			alike = names
		}
	}
	if having != nil {
		return having
	}
	return alike
}

// completions returns the candidates that name is the start, or the last part, of.
func completions(name string, candidates []string) (begun []string) {
	key := text.Fold(name)
	for _, candidate := range candidates {
		if folded := text.Fold(candidate); strings.HasPrefix(folded, key) || strings.HasSuffix(folded, "."+key) {
			begun = append(begun, candidate)
		}
	}
	return begun
}

// DidYouMean words suggestions as a hint, which is empty if there are none.
func DidYouMean(suggestions []string) string {
	const named = 3
	if len(suggestions) == 0 {
		return ""
	}
	var others []string
	for _, name := range suggestions[1:min(len(suggestions), named)] {
		others = append(others, "@"+name)
	}
	if more := len(suggestions) - named; more > 0 {
		others = append(others, text.Grouped(more)+" more")
	}
	hint := fmt.Sprintf("did you mean @%s?", suggestions[0])
	if others != nil {
		hint += " Or " + text.List(others, "or") + "?"
	}
	return hint
}

// likely returns what a name may be meant for, where it stands.
func (r *resolver) likely(name string, names scope) []string {
	locals := Definitions{}
	for l := names.local; l != nil; l = l.outer {
		locals[l.key] = &Definition{Name: l.key}
	}
	view := r.views[len(r.views)-1]
	chain := Chain{locals, names.file, view.counterNames(), view.Definitions}
	return slices.DeleteFunc(chain, func(lookup Lookup) bool { return lookup == nil }).Names(name)
}
