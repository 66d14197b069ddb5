package engine

import (
	"fmt"
	"slices"
	"sync"

	"dicetui/internal/syntax"
)

// Identify returns a copy of a resolved tree in which each use of a term of dice is
// a node of its own, with its ID and any of the held dice that have that ID. The
// uses of a term are numbered in order, but the branches of a choice count from the
// same number. So the damage of a hit is also the first damage of a critical hit,
// and never that of the next attack.
func Identify(expr syntax.Expr, held []*syntax.Drawn) (_ syntax.Expr, err error) {
	defer catch(&err)
	byID := holdings{}
	for _, drawn := range held {
		byID[drawn.ID] = append(byID[drawn.ID], drawn)
	}
	return byID.identify(expr, ""), nil
}

type holdings map[string][]*syntax.Drawn

func (h holdings) identify(expr syntax.Expr, prefix string) syntax.Expr {
	i := identifier{holdings: h, prefix: prefix, copier: syntax.Copier{}, terms: map[syntax.Expr]string{}, uses: map[string]int{}}
	return i.copy(expr, &passage{})
}

type identifier struct {
	holdings
	prefix string // of every ID, within the row of a table
	copier syntax.Copier
	terms  map[syntax.Expr]string // what each is called
	uses   map[string]int         // how many each term has had
	used   []string               // the term of each of those, in order
	nodes  int
}

// passage is the text that a term is written in: the line, a definition or an argument.
type passage struct {
	name       string
	isArgument bool
	terms      int   // so far
	call       *call // whose parameters it sees
}

type call struct {
	site  string
	outer *call
}

func (p *passage) enter(name *syntax.Name) *passage {
	if name.Origin == syntax.FromFunction { // what it stands for is written here
		return p
	}
	if name.IsDefined() {
		return &passage{name: "@" + name.Text, call: &call{fmt.Sprint(p.name, ":", name.Start), p.call}}
	}
	argument := &passage{name: "(" + name.Text + ")", isArgument: true}
	if p.call != nil {
		argument.name, argument.call = p.call.site+argument.name, p.call.outer
	}
	return argument
}

// term names a term after the passage that it is first met in. An argument counts
// its terms, so that one which takes its place has the same dice.
func (i *identifier) term(expr syntax.Expr, from *passage) string {
	switch {
	case i.terms[expr] != "":
	case from.isArgument:
		from.terms++
		i.terms[expr] = fmt.Sprint(from.name, from.terms)
	default:
		i.terms[expr] = fmt.Sprint(from.name, ":", expr.Where().Start)
	}
	return i.terms[expr]
}

func (i *identifier) copy(expr syntax.Expr, from *passage) syntax.Expr {
	if i.nodes++; i.nodes > maxNodes {
		panic(Blame(expr, ErrTooMuchWork))
	}
	copied := i.copier.Copy(expr)
	switch e := copied.(type) {
	case *syntax.Name:
		from = from.enter(e)
	case *syntax.Dice:
		e.Use = i.useOf(i.use(i.term(expr, from)))
	case *syntax.ResultDice:
		e.Use = i.useOf(i.use(i.term(expr, from)))
	case *syntax.Table:
		i.identifyRows(e, i.use(i.term(expr, from)))
	case *syntax.Reference:
		i.identifyReference(e, i.use(i.term(expr, from)))
	}
	most := map[string]int{} // uses of each term, after any one branch
	syntax.EachChild(copied, func(child *syntax.Expr) {
		before := len(i.used)
		*child = i.copy(*child, from)
		if isBranch(copied, child) {
			i.countFrom(before, most)
		}
	})
	for term, uses := range most {
		for i.uses[term] < uses {
			i.use(term)
		}
	}
	return copied
}

func (i *identifier) use(term string) string {
	i.uses[term]++
	i.used = append(i.used, term)
	return fmt.Sprint(i.prefix, term, "#", i.uses[term])
}

func (h holdings) useOf(id string) syntax.Use { return syntax.Use{ID: id, Held: h[id]} }

// countFrom goes back to an earlier number of uses, and notes how far each term got.
func (i *identifier) countFrom(earlier int, most map[string]int) {
	for _, term := range i.used[earlier:] {
		most[term] = max(most[term], i.uses[term])
		i.uses[term]--
	}
	i.used = i.used[:earlier]
}

// isBranch reports whether a child is one of several, of which a turn rolls one.
func isBranch(parent syntax.Expr, child *syntax.Expr) bool {
	switch e := parent.(type) {
	case *syntax.If:
		return child == &e.Then || child == &e.Else
	case *syntax.Cases:
		for i := range e.Cases {
			if child == &e.Cases[i].Result {
				return true
			}
		}
	case *syntax.ResultDice:
		return child != &e.CountFrom
	}
	return false
}

// identifyRows, like the table itself, leaves each row until it comes up.
func (h holdings) identifyRows(table *syntax.Table, use string) {
	table.Rows = slices.Clone(table.Rows)
	for i, row := range table.Rows {
		table.Rows[i].Parts = sync.OnceValue(func() []syntax.LabelPart {
			label := &syntax.Labelled{Label: syntax.Label{Parts: row.Parts()}}
			return h.identify(label, fmt.Sprint(use, "/", i)).(*syntax.Labelled).Label.Parts
		})
	}
}

func (h holdings) identifyReference(reference *syntax.Reference, use string) {
	find := reference.Find
	reference.Find = func(counters syntax.Counters) (syntax.Expr, error) {
		meaning, err := find(counters)
		if err != nil {
			return nil, err
		}
		return h.identify(meaning, use), nil
	}
}
