package dicetest

import (
	"slices"
)

// withNumber brings a name without dice into scope.
func (g generator) withNumber(name string) generator {
	g.names = append(slices.Clone(g.names), name)
	g.pools = slices.DeleteFunc(slices.Clone(g.pools), func(pool string) bool { return pool == name })
	return g
}

// repeat writes a loop of few rounds, or one that soon ends by chance.
func (g generator) repeat(depth int) string {
	switch g.pick("counted", "counted", "carried", "given") {
	case "carried":
		return "let @n = " + g.pick("2", "d2", "3") + " in repeat @n = @n - " + g.pick("d2", "d{0, 3x 2}", "1") +
			" until @n <= 0 in " + g.withNumber("@n").withNumber("@rounds").result(0)
	case "given":
		inside := g.withNumber("@p")
		inside.pools = append(inside.pools, "@p")
		return "repeat @p = " + g.pick("2d2", "d3") + " until " + g.pick("@p <> 2", "highest(@p) > 1") + " in " + inside.result(0)
	}
	start, inside := "let @n = "+g.term()+" in ", g.withNumber("@n").withNumber("@p").withNumber("@rounds")
	inside.names = slices.DeleteFunc(inside.names, func(name string) bool { return name == "@p" })
	bindings := "@n = @n + " + inside.term()
	if g.maybe("more") != "" {
		inside = inside.withNumber("@p")
		start, bindings = start+"let @p = 1 in ", bindings+", @p = "+inside.looked()
		inside.pools = append(inside.pools, "@p")
	}
	return start + "repeat " + bindings + " until " + g.pick("@rounds = 1", "@rounds = 2", "@rounds = 2 or "+inside.relation(0)) + " in " + inside.result(depth)
}

func (g generator) forCall(depth int) string {
	over := g.pick("1..2", "d2..2", "-1..d2-2", "2..1", g.looked(), g.looked())
	each := "for @v in " + over + ": " + g.withNumber("@v").formula(depth)
	if g.pick("sum", "extreme") == "sum" {
		return "sum(" + each + ")"
	}
	return g.pick("max(", "min(") + g.maybe(g.term()+", ") + each + g.maybe(", for @w in 1..d2-1: @w") + ")"
}
