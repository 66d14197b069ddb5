package engine

import (
	"fmt"
	"slices"
	"sync"

	"dicetui/internal/parser"
)

// Identify returns a copy of a resolved tree in which each use of a term of dice is
// a node of its own, with its ID and any of the held dice that have that ID. The
// uses of a term are numbered in order, but the branches of a choice count from the
// same number. So the damage of a hit is also the first damage of a critical hit,
// and never that of the next attack.
func Identify(expr parser.Expr, held []*parser.Drawn) (_ parser.Expr, err error) {
	defer catch(&err)
	byID := holdings{}
	for _, drawn := range held {
		byID[drawn.ID] = append(byID[drawn.ID], drawn)
	}
	return byID.identify(expr, ""), nil
}

type holdings map[string][]*parser.Drawn

func (h holdings) identify(expr parser.Expr, prefix string) parser.Expr {
	i := identifier{holdings: h, prefix: prefix, copier: parser.Copier{}, terms: map[parser.Expr]string{}, uses: map[string]int{}}
	return i.copy(expr, &passage{})
}

type identifier struct {
	holdings
	prefix string // of every ID, within the row of a table
	copier parser.Copier
	terms  map[parser.Expr]string // what each is called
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

func (p *passage) enter(name *parser.Name) *passage {
	if name.Text == "" { // crit( ) has no text of its own
		return p
	}
	if name.Origin != parser.FromArgument {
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
func (i *identifier) term(expr parser.Expr, from *passage) string {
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

func (i *identifier) copy(expr parser.Expr, from *passage) parser.Expr {
	if i.nodes++; i.nodes > maxNodes {
		panic(Blame(expr, ErrTooMuchWork))
	}
	copied := i.copier.Copy(expr)
	switch e := copied.(type) {
	case *parser.Name:
		from = from.enter(e)
	case *parser.Dice:
		e.Use = i.useOf(i.use(i.term(expr, from)))
	case *parser.ResultDice:
		e.Use = i.useOf(i.use(i.term(expr, from)))
	case *parser.Table:
		i.identifyRows(e, i.use(i.term(expr, from)))
	case *parser.Reference:
		i.identifyReference(e, i.use(i.term(expr, from)))
	}
	most := map[string]int{} // uses of each term, after any one branch
	parser.EachChild(copied, func(child *parser.Expr) {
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

func (h holdings) useOf(id string) parser.Use { return parser.Use{ID: id, Held: h[id]} }

// countFrom goes back to an earlier number of uses, and notes how far each term got.
func (i *identifier) countFrom(earlier int, most map[string]int) {
	for _, term := range i.used[earlier:] {
		most[term] = max(most[term], i.uses[term])
		i.uses[term]--
	}
	i.used = i.used[:earlier]
}

// isBranch reports whether a child is one of several, of which a turn rolls one.
func isBranch(parent parser.Expr, child *parser.Expr) bool {
	switch e := parent.(type) {
	case *parser.If:
		return child == &e.Then || child == &e.Else
	case *parser.Cases:
		for i := range e.Cases {
			if child == &e.Cases[i].Result {
				return true
			}
		}
	case *parser.ResultDice:
		return child != &e.CountFrom
	}
	return false
}

// identifyRows, like the table itself, leaves each row until it comes up.
func (h holdings) identifyRows(table *parser.Table, use string) {
	table.Rows = slices.Clone(table.Rows)
	for i, row := range table.Rows {
		table.Rows[i].Parts = sync.OnceValue(func() []parser.LabelPart {
			label := &parser.Labelled{Label: parser.Label{Parts: row.Parts()}}
			return h.identify(label, fmt.Sprint(use, "/", i)).(*parser.Labelled).Label.Parts
		})
	}
}

func (h holdings) identifyReference(reference *parser.Reference, use string) {
	find := reference.Find
	reference.Find = func(counters parser.Counters) (parser.Expr, error) {
		meaning, err := find(counters)
		if err != nil {
			return nil, err
		}
		return h.identify(meaning, use), nil
	}
}
