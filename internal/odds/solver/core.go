package solver

import (
	"math/bits"
	"slices"

	"dicetui/internal/odds/chance"
	"dicetui/internal/odds/pool"
	"dicetui/internal/syntax"
)

// node is one of the few things that the syntax tree is lowered to.
type node interface{ needed() needs }

type constant struct {
	needs
	value chance.Value
}

// use reads one column of a name's answers.
type use struct {
	needs
	name    *name
	column  int
	answers []int // if its dice are asked about, the column for each question
}

// operation is arithmetic, a comparison, a label, or anything else that is a
// function of one or two values.
type operation struct {
	needs
	operator
	left, right node        // right may be nil
	site        syntax.Expr // to blame if it fails
	asked       sight
	staged      node // the same, with an operand named; made on demand
}

// sight is how questions about dice pass through an operation.
type sight uint8

const (
	opaque sight = iota
	diceOnly
	diceAndTotals
)

// choice takes the branch whose place its test gives.
type choice struct {
	needs
	test     node
	branches []node
}

// let rolls a value once, for the uses of a name in its body.
type let struct {
	needs
	name        *name
	value, body node
	observed    memo[part]
	own         [1]chance.Value // the name's row, if the value rolls nothing
}

// attempt is a value without dice of its own, which is failed if it fails.
type attempt struct {
	needs
	value node
}

// dice is a pool: terms of dice, and what a group keeps of them all together.
type dice struct {
	needs
	terms []term
	site  syntax.Expr

	// If there is a formula, it gives the total from the shares, each of which is
	// what the kept dice of some of the terms add up to.
	keep        syntax.Modifiers
	formula     node
	shares      *name
	shareCount  int
	needsTotals bool
}

type term struct {
	count, sides         node // sides is nil unless they are computed
	countSite, sidesSite syntax.Expr
	shape                syntax.Shape
	modifiers            syntax.Modifiers
	faces                []node // if they are results
	holding
	deck  bool // no face comes up twice
	sign  float64
	share int
}

// ranking is sub-rolls, of which a group keeps some by their totals.
type ranking struct {
	needs
	subRolls  []node
	modifiers syntax.Modifiers
}

// chosen is some of the dice of a sum.
type chosen struct {
	needs
	of, others, operand node // others may be nil
	source              *syntax.Query
	site                syntax.Expr
}

// tandem is one or two pools that share a name.
type tandem struct {
	needs
	pools []*dice
}

// loop is a repeat. Its round ends in a roundEnd, and its result sees the last round.
type loop struct {
	needs
	starts, next  []node // for each total that is carried
	round, result node
	state, rounds *name
	source        *syntax.Repeat
	site          syntax.Expr
	running       *chain
}

// roundEnd hands the states of a round to their loop.
type roundEnd struct {
	needs
	loop *loop
	done bool // the condition held
}

// enumerated is a small part without a formula, which the engine scores.
type enumerated struct {
	needs
	expr, site syntax.Expr
}

// name is a roll that is made once, and all that is asked of it.
type name struct {
	pool.Inquiry
	guards []guard // one for each question
	inner  bool    // it is out of scope for the lets that are lowered next

	depth, cell int            // which machine's states hold it, and where
	row         []chance.Value // its answers, once they are settled
}

// guard says that an answer is read only if an operand has some value.
type guard struct {
	operand node // or nil
	value   float64
}

// columns is a set of the columns of a name's answers.
type columns uint64

const totalColumn columns = 1

const mostColumns = 64

func (set columns) count() int { return bits.OnesCount64(uint64(set)) }

// pick sets row to those columns of from, with zeros in the others.
func (set columns) pick(row, from []chance.Value) []chance.Value {
	for column := range row {
		row[column] = chance.Value{}
		if set&(1<<column) != 0 {
			row[column] = from[column]
		}
	}
	return row
}

// needs is what the value of a node depends on.
type needs struct {
	reads []read
	rolls bool // dice of its own
}

// read is some answers about a name.
type read struct {
	*name
	columns columns
}

func (n needs) needed() needs { return n }

func needsOf(nodes ...node) (all needs) {
	for _, n := range nodes {
		if n != nil {
			all = all.with(n.needed())
		}
	}
	return all
}

func (n needs) with(others needs) needs {
	both := needs{n.reads, n.rolls || others.rolls}
	if len(n.reads) == 0 {
		both.reads = others.reads
		return both
	}
	for _, other := range others.reads {
		i := slices.IndexFunc(both.reads, func(each read) bool { return each.name == other.name })
		switch {
		case i < 0:
			both.reads = append(slices.Clip(both.reads), other)
		case other.columns&^both.reads[i].columns != 0:
			both.reads = slices.Clone(both.reads)
			both.reads[i].columns |= other.columns
		}
	}
	return both
}

func (n needs) without(unwanted *name) needs {
	n.reads = slices.DeleteFunc(slices.Clone(n.reads), func(each read) bool { return each.name == unwanted })
	return n
}

func (n needs) rolling() needs { return needs{n.reads, true} }

func number(value float64) *constant { return &constant{value: chance.Value{Number: value}} }

func newUse(n *name, column int) *use {
	return &use{needs: needs{reads: []read{{n, 1 << column}}}, name: n, column: column}
}

func newOperation(op operator, site syntax.Expr, left, right node) *operation {
	return &operation{needs: needsOf(left, right), operator: op, left: left, right: right, site: site}
}

func newChoice(test node, branches ...node) node {
	if known, isKnown := test.(*constant); isKnown {
		return branches[int(known.value.Number)]
	}
	return &choice{needsOf(test).with(needsOf(branches...)), test, branches}
}

func newLet(n *name, value, body node) *let {
	all := body.needed().without(n).with(n.needsToBind(value))
	all.rolls = all.rolls || len(n.Questions) > 0
	return &let{needs: all, name: n, value: value, body: body}
}

// needsToBind adds what the guards need of other names.
func (n *name) needsToBind(value node) needs {
	all := value.needed()
	for _, guard := range n.guards {
		all = all.with(needsOf(guard.operand).without(n))
	}
	return all
}

// named gives a value a name, for the body that is made with it.
func named(value node, body func(use node) node) node {
	if _, isConstant := value.(*constant); isConstant {
		return body(value)
	}
	n := &name{Inquiry: pool.Inquiry{Total: true}}
	return newLet(n, value, body(newUse(n, 0)))
}
