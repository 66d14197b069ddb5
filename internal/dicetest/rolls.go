package dicetest

import (
	"fmt"
	"regexp"
	"slices"

	"pgregory.net/rapid"
)

// Rolls generates valid rolls with every kind of node, and the saved rolls and
// tables that they use. Their dice are small enough to go through every sequence
// of faces. A test of the parser fails if a node, modifier or function is missing.
func Rolls(depth int) *rapid.Generator[Example] {
	return rapid.Custom(func(t *rapid.T) Example {
		example := Example{Tables: map[string][]string{}}
		g := generator{chooser: chooser{t}, example: &example, defined: new([]string)}
		if g.pick("formula", "formula", "formula", "check") == "check" {
			example.Notation = g.sum(depth) + " vs " + g.maybe("<=", ">", "=") + g.sum(0)
		} else {
			example.Notation = g.formula(depth)
		}
		return example
	}).Filter(func(example Example) bool {
		_, err := example.Resolve()
		return err == nil || !misreading.MatchString(err.Error())
	})
}

// misreading matches the causes for which a roll is refused though it could be rolled.
var misreading = regexp.MustCompile(`after the verdict|test only its total|would ignore the|no such die|apart from its arithmetic|is only a number`)

// generator writes notation in the scope of some bound names and parameters.
type generator struct {
	chooser
	example *Example
	defined *[]string // the saved rolls so far that take a pool and any formula
	names   []string
	pools   []string // the names whose dice can be looked at
}

func (g generator) formula(depth int) string {
	if depth == 0 {
		return g.sum(0)
	}
	switch g.pick("let", "sum", "call", "let", "if", "versus", "cases", "group", "repeat", "for") {
	case "let":
		return g.let(depth - 1)
	case "repeat":
		return g.repeat(depth - 1)
	case "for":
		return g.forCall(depth - 1)
	case "call":
		return g.call(depth-1) + g.maybe("+d2", "*2")
	case "if":
		condition := g.relation(depth - 1)
		if joiner := g.maybe(" and ", " or "); joiner != "" {
			condition += joiner + g.relation(0)
		}
		return "if " + condition + g.branches(depth-1)
	case "versus":
		return g.sum(depth-1) + " vs " + g.sum(0) + g.branches(depth-1)
	case "cases":
		return g.sum(depth-1) + " {" + g.test() + ": " + g.result(depth-1) + ", " + g.test() + ": " + g.result(0) + "}"
	case "group":
		return "{" + g.formula(depth-1) + ", " + g.sum(0) + "}" + g.groupModifiers()
	}
	return g.sum(depth)
}

func (g generator) let(depth int) string {
	bindings := "let " + g.bind(depth)
	if g.maybe("more") != "" {
		bindings += ", " + g.bind(0)
	}
	return bindings + " in " + g.result(depth+len(g.names)%2)
}

// bind writes a binding, and brings its name into scope.
func (g *generator) bind(depth int) (binding string) {
	name := "@" + g.pick("a", "b", "c")
	pools := slices.DeleteFunc(slices.Clone(g.pools), func(pool string) bool { return pool == name })
	if g.pick("pool", "pool", "any") == "pool" {
		binding, pools = name+" = "+g.looked(), append(pools, name)
	} else {
		binding = name + " = (" + g.formula(depth) + ")"
	}
	g.names, g.pools = append(slices.Clone(g.names), name), pools
	return binding
}

// call uses a saved roll, which may be a new one.
func (g generator) call(depth int) string {
	if len(*g.defined) == 0 || g.pick("new", "again") == "new" {
		inside := g
		inside.names, inside.pools = []string{"@x"}, []string{"@x"}
		byDefault := inside.term()
		inside.names = []string{"@y", "@x"}
		body := inside.formula(max(depth, 1))
		name := fmt.Sprint("@f", len(*g.defined))
		g.save(name + "(@x, @y = " + byDefault + ") = " + body)
		*g.defined = slices.Insert(*g.defined, 0, name)
		return name + g.arguments()
	}
	return g.pick(*g.defined...) + g.arguments()
}

func (g generator) arguments() string {
	switch g.pick("both", "one", "named") {
	case "one":
		return "(" + g.looked() + ")"
	case "named":
		return "(y: " + g.term() + ", x: " + g.looked() + ")"
	}
	return "(" + g.looked() + ", " + g.term() + ")"
}

func (g generator) save(line string) {
	if !slices.Contains(g.example.Saved, line) {
		g.example.Saved = append(g.example.Saved, line)
	}
}

func (g generator) branches(depth int) string {
	if g.pick("both", "both", "one") == "one" {
		return " then " + g.result(depth)
	}
	return " then (" + g.formula(depth) + ")" + g.maybe(" hit") + " else " + g.result(depth)
}

func (g generator) result(depth int) string {
	switch g.pick("formula", "formula", "labelled", "label") {
	case "labelled":
		return "(" + g.formula(depth) + ") " + g.label()
	case "label":
		return g.label()
	}
	return g.formula(depth)
}

func (g generator) label() string {
	labels := []string{"hit", "boon", "weak hit", `""`, `"{d2} left"`, `"{d{boon, bane}}"`}
	for _, name := range g.names {
		labels = append(labels, `"{`+name+`}"`)
	}
	return g.pick(labels...)
}

func (g generator) test() string {
	if g.pick("range", "range", "comparison") == "comparison" {
		return g.comparison() + g.sum(0)
	}
	return g.pick("1", "2-3", "3+", "1-", "-1..1", "else", "3-00")
}

func (g generator) comparison() string { return g.pick(">=", "=", "<", "<>") }

func (g generator) relation(depth int) string {
	return "(" + g.sum(depth) + ") " + g.comparison() + " (" + g.sum(0) + ")"
}

func (g generator) sum(depth int) string {
	if depth == 0 {
		return g.term()
	}
	return g.term() + g.maybe(" [fire]") + g.pick("+", "+", "-", "*", "/") + "(" + g.formula(depth-1) + ")"
}

func (g generator) term() string {
	switch kind := g.pick("name", "query", "pool", "number", "name", "query", "count", "table", "function", "rare", "handed"); {
	case kind == "name" && len(g.names) > 0:
		return g.pick(g.names...)
	case kind == "query":
		return g.query()
	case kind == "number":
		return g.pick("1", "2", "3", "@last", "@hp")
	case kind == "count":
		return "(" + g.query() + "%3)" + g.pick("d2", "d{boon, 1}")
	case kind == "table":
		return g.table() + g.maybe("(d2+1)", "(d4-1)", "(d3/2)")
	case kind == "function":
		return g.pick(g.function(g.looked), "crit("+g.looked()+g.pick("+1", "-d2", "/2+d2", "+(if d2 = 1 then d2+1)", "*2-d2")+")")
	case kind == "handed":
		return g.handed()
	case kind == "rare":
		return g.rare()
	}
	return g.pool()
}

// rare is the terms that have many faces, or that always fail.
func (g generator) rare() string {
	switch word := g.pick(" adv", " dis"); g.pick("typed", "saved", "argument", "average", "invalid") {
	case "typed":
		return "(d20" + g.maybe("ro1") + "-9" + word + ")"
	case "saved":
		g.save("@luck = d20%3 # luck")
		return "(@luck" + word + ")"
	case "argument":
		g.save("@edge(@x) = let @r = @x in natural(@r) {19+: @r boon, else: count(@r)}")
		return "(@edge(d20)" + word + ")"
	case "average":
		return "(3 (2d2))"
	}
	return "2d2kh(0)"
}

// table returns the name of a table. Its rows may use any table, itself included.
func (g generator) table() string {
	name := g.pick("loot", "omen")
	if _, exists := g.example.Tables[name]; exists {
		return "@" + name
	}
	g.example.Tables[name] = nil
	row := func() string {
		switch g.pick("words", "table", "saved") {
		case "table":
			return g.table() + g.maybe(" boon")
		case "saved":
			g.save("@gift = d{boon, 2 bane}")
			return g.pick("@gift", "a @gift", "@missing")
		}
		return g.pick("boon", "bane", "1d2 coins", "boon boon")
	}
	rows := []string{row(), row()}
	if g.maybe("more") != "" {
		rows = slices.Insert(rows, 1, g.pick("hit", ""))
	}
	g.example.Tables[name] = rows
	return "@" + name
}

// handed is a call with an argument that its roll has no parameter for.
func (g generator) handed() string {
	g.save("@hit(@n = 1) = d3 vs 3 then @n")
	g.save("@twice = @hit + @hit(2)")
	g.save("@plain = d2+1")
	value := g.pick(append([]string{"1", "d2", "-d2"}, g.names...)...)
	return g.pick("@twice(n: ", "@twice(bonus: ", "@plain(bonus: ", "draw(1, "+g.table()+")+@hit(bonus: ") + value + ")"
}
