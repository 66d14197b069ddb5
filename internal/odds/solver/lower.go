package solver

import (
	"cmp"
	"strings"

	"dicetui/internal/arithmetic"
	"dicetui/internal/engine"
	"dicetui/internal/odds/chance"
	"dicetui/internal/odds/pool"
	"dicetui/internal/syntax"
)

// lowering is one pass from the syntax tree to the core. It lowers the body of a
// let before its bindings, so that each is lowered for just what is asked of it.
type lowering struct {
	*Solver
	check    *syntax.Check // that the whole roll ends in, or nil
	site     syntax.Expr   // the outermost saved roll that is being lowered, or nil
	names    map[*syntax.Binding]*name
	turns    []node                   // as the engine counts them; -1 for any that holds no dice
	numbers  map[*syntax.Binding]node // what the names of loops stand for
	tracking *trackedFor              // the "for" that is being tried in a tandem, or nil
	counts   *[]*let                  // where a pool that is being bound puts its computed counts, or nil
	latest   node                     // to be made, which its parentheses do not make again
	direct   bool                     // names that roll nothing are replaced by their values
}

// asked is an inquiry on its way down the tree.
type asked struct {
	pool.Inquiry
	guards []guard
}

var onlyTotal = asked{Inquiry: pool.Inquiry{Total: true}}

// value lowers an expression whose dice nobody looks at.
func (l *lowering) value(expr syntax.Expr) node {
	outer := l.counts
	l.counts = nil // it may not be reached
	n := l.lower(expr, onlyTotal)
	l.counts = outer
	return n
}

// lower spends work on each node, and memory on those that do not fold to a constant.
func (l *lowering) lower(expr syntax.Expr, in asked) node {
	l.Spend(chance.OutcomeCost)
	return l.made(l.byKind(expr, in))
}

func (l *lowering) made(n node) node {
	if _, isConstant := n.(*constant); !isConstant && n != l.latest {
		l.latest = n
		l.keep(nodeSize + readSize*len(n.needed().reads))
	}
	return n
}

func (l *lowering) keep(bytes int) {
	l.treeSize += bytes
	l.Spend(bytes)
	l.Keep(bytes)
}

func (l *lowering) byKind(expr syntax.Expr, in asked) node {
	switch expr := expr.(type) {
	case nil: // a missing else
		return number(0)
	case *syntax.Number:
		return number(expr.Value)
	case *syntax.Parens:
		return l.lower(expr.Inner, in)
	case *syntax.Name:
		defer l.enter(expr)()
		return l.lower(expr.Meaning, in)
	case *syntax.Negation:
		return l.through(expr, ofNumber(negated), in, expr.Operand)
	case *syntax.Binary:
		if tally := l.netTally(expr); tally != nil {
			return tally
		}
		return l.through(expr, operating(expr.Operator), in, expr.Left, expr.Right)
	case *syntax.Call:
		return l.through(expr, calling(expr.Function, len(expr.Arguments)), in, expr.Arguments...)
	case *syntax.Dice, *syntax.ResultDice, *syntax.Draw:
		t := l.term(expr)
		return &dice{needs: t.needed(), terms: []term{t}, site: expr}
	case *syntax.Group:
		return l.group(expr, in)
	case *syntax.Query:
		if syntax.Chooses(expr) {
			return l.chosen(expr, in)
		}
		return l.query(expr)
	case *syntax.Repeat:
		return l.repeat(expr)
	case *syntax.For:
		return l.forCall(expr)
	case *syntax.Let:
		return opaquely(l.let(expr), in)
	case *syntax.Bound:
		return l.bound(expr, in)
	case *syntax.Check:
		return opaquely(l.checked(expr), in)
	case *syntax.If:
		return opaquely(l.ifThen(expr), in)
	case *syntax.Cases:
		return opaquely(named(l.value(expr.Subject), func(tested node) node { return l.cases(expr.Cases, tested) }), in)
	case *syntax.Table:
		return l.table(expr)
	case *syntax.Labelled:
		return l.label(expr)
	case *syntax.Total:
		if expr.Value == nil {
			return l.failure(expr, engine.ErrNoLast)
		}
		return number(*expr.Value)
	case *syntax.Invalid:
		return l.failure(expr, expr.Cause)
	}
	l.GiveUp()
	return nil
}

// opaquely hides the dice of a node that has folded down to one of its branches.
func opaquely(n node, in asked) node {
	if len(in.Questions) == 0 {
		return n
	}
	return newOperation(always(func(x, _ value) value { return x }), nil, n, nil)
}

// enter blames a saved roll for the failures in it, since its text is not on the line.
func (l *lowering) enter(saved *syntax.Name) (leave func()) {
	outer := l.site
	l.site = l.blame(saved)
	return func() { l.site = outer }
}

func (l *lowering) blame(expr syntax.Expr) syntax.Expr { return cmp.Or(l.site, expr) }

// apply makes an operation, or works it out at once if its operands are constants.
func (l *lowering) apply(expr syntax.Expr, op operator, left, right node) node {
	l.Spend(chance.OutcomeCost)
	x, isKnown := left.(*constant)
	y, alsoKnown := cmp.Or(right, left).(*constant)
	if isKnown && alsoKnown {
		if result, err := op.apply(x.value, y.value); err == nil && isExact(result.Number) {
			return &constant{value: result}
		}
	}
	return l.made(newOperation(op, l.blame(expr), left, right))
}

func (l *lowering) failure(expr syntax.Expr, cause error) node {
	return l.apply(expr, failing(cause), number(0), nil)
}

func (l *lowering) label(result *syntax.Labelled) node {
	verdict := l.labelled(&result.Label, result.Formula == nil)
	label := always(func(x, _ value) value { return value{Number: x.Number, Verdict: verdict} })
	return l.filled(&result.Label, l.apply(result, label, l.value(result.Formula), nil))
}

// filled fills in what rolls no dice of its own. The rest stays as it was written.
func (l *lowering) filled(label *syntax.Label, result node) node {
	last, opens := -1, false
	fills := make([]bool, len(label.Parts))
	for i, part := range label.Parts {
		if fills[i] = part.Fill != nil && !RollsDice(part.Fill) && l.uses(Fills); fills[i] {
			last = i
		}
		opens = opens || part.Fill != nil && !fills[i]
	}
	before := ""
	for i, part := range label.Parts[:last+1] {
		if before += part.Text; !fills[i] {
			before += part.Written
			continue
		}
		var after strings.Builder
		for j := i + 1; i == last && j < len(label.Parts); j++ {
			after.WriteString(label.Parts[j].Text + label.Parts[j].Written)
		}
		fill := l.value(part.Fill)
		if _, isKnown := fill.(*constant); !isKnown {
			fill = &attempt{needs{reads: fill.needed().reads}, fill}
		}
		result, before = l.apply(nil, l.filling(before, part, after.String(), opens), result, fill), ""
	}
	return result
}

func (l *lowering) table(table *syntax.Table) node {
	return l.apply(table, always(func(x, _ value) value {
		x.Verdict = chance.NoVerdict
		if row := table.RowFor(arithmetic.Denoise(x.Number)); row != nil {
			x.Verdict = l.number(labelKey{label: &row.Label}, Verdict{label: &row.Label, table: table, row: row})
		}
		return x
	}), l.value(table.Roll), nil)
}

// roundingFor tells "vs", which compares totals as they are shown, from other comparisons.
func roundingFor(target syntax.Expr, versus bool) rounding {
	if versus {
		return rounding{arithmetic.RoundTotal, func(x float64) float64 { return engine.RoundTarget(target, x) }}
	}
	return rounding{arithmetic.Denoise, arithmetic.Denoise}
}

// checked leaves a target without dice to the totals, which tell all.
func (l *lowering) checked(check *syntax.Check) node {
	left, right := l.value(check.Left), l.value(check.Right)
	if _, isFixed := right.(*constant); isFixed {
		return left
	}
	result := func(x value, _ chance.Side) value { return x }
	if check == l.check {
		result = l.verdicts.checked
	}
	return l.apply(check, comparing(roundingFor(check.Right, true), result), left, right)
}

// What "vs ... then" gives a branch that brings no verdict.
var (
	Success = &syntax.Label{Written: "success", Parts: []syntax.LabelPart{{Text: "success"}}}
	Failure = &syntax.Label{Written: "failure", Parts: []syntax.LabelPart{{Text: "failure"}}}
)

func (l *lowering) ifThen(choice *syntax.If) node {
	branch := func(result syntax.Expr, usual *syntax.Label) node {
		if !choice.Versus {
			return l.value(result)
		}
		verdict := l.labelled(usual, false)
		label := always(func(x, _ value) value { return value{Number: x.Number, Verdict: cmp.Or(x.Verdict, verdict)} })
		return l.apply(choice, label, l.value(result), nil)
	}
	return newChoice(l.condition(choice.Condition, choice.Versus), branch(choice.Else, Failure), branch(choice.Then, Success))
}

// condition gives 1 if all the relations of any list hold, and rolls no more of them than it needs.
func (l *lowering) condition(lists [][]syntax.Relation, versus bool) node {
	first := l.allOf(lists[0], versus)
	if len(lists) == 1 {
		return first
	}
	return newChoice(first, l.condition(lists[1:], versus), number(1))
}

func (l *lowering) allOf(relations []syntax.Relation, versus bool) node {
	r := &relations[0]
	first := l.apply(r.Left, testing(r.Comparison, roundingFor(r.Right, versus)), l.value(r.Left), l.value(r.Right))
	if len(relations) == 1 {
		return first
	}
	return newChoice(first, number(0), l.allOf(relations[1:], versus))
}

// cases makes one choice of each run of tests that roll nothing.
func (l *lowering) cases(cases []syntax.Case, tested node) node {
	var tests []func(float64) bool
	var results []node
	otherwise := tested
	for i, c := range cases {
		test := c.Contains
		if c.Against != nil {
			against := l.value(c.Against)
			fixed, isFixed := against.(*constant)
			if !isFixed {
				holds := l.apply(c.Against, testing(c.Comparison, roundingFor(nil, false)), tested, against)
				otherwise = newChoice(holds, l.cases(cases[i+1:], tested), l.resultOfCase(c.Result, tested))
				break
			}
			test = syntax.Compare{Comparison: c.Comparison, Value: arithmetic.Denoise(fixed.value.Number)}.Matches
		}
		l.keep(constantSize)
		tests, results = append(tests, test), append(results, l.resultOfCase(c.Result, tested))
	}
	if len(tests) == 0 {
		return otherwise
	}
	return newChoice(l.apply(nil, matching(l.Budget, tests), tested, nil), append(results, otherwise)...)
}

func (l *lowering) resultOfCase(result syntax.Expr, tested node) node {
	if !mayLackTotal(result) {
		return l.value(result)
	}
	return l.apply(result, always(l.adopted), l.value(result), tested)
}

func mayLackTotal(result syntax.Expr) bool {
	if labelled, isLabelled := syntax.Unwrap(result).(*syntax.Labelled); isLabelled {
		return labelled.Formula == nil
	}
	return mayHaveVerdict(result)
}

func mayHaveVerdict(expr syntax.Expr) bool {
	switch expr := syntax.Unwrap(expr).(type) {
	case *syntax.Bound:
		return expr.Binding.Role != syntax.LoopNumber
	case nil, *syntax.Number, *syntax.Dice, *syntax.Group, *syntax.Negation, *syntax.Binary, *syntax.Call, *syntax.Query, *syntax.Total, *syntax.For:
		return false
	}
	return true
}

// origin is like syntax.Unwrap, and sees through bound names too.
func origin(expr syntax.Expr) syntax.Expr {
	expr = syntax.Unwrap(expr)
	if bound, isName := expr.(*syntax.Bound); isName && bound.Binding.Role != syntax.LoopNumber {
		return origin(bound.Binding.Value)
	}
	return expr
}
