package dicetest

func (g generator) query() string {
	of := g.looked()
	switch question := g.pick("compared", "natural", "word", "highest", "sum", "lowest", "sets", "count"); question {
	case "compared":
		return "count((" + of + ") " + g.comparison() + " " + g.pick(append([]string{"2", "1", "d2"}, g.names...)...) + ")"
	case "word":
		return "count((" + g.pick(g.faces(), of) + ") = boon)"
	case "natural":
		return "natural(" + g.pick(of, g.dice()+"+d3", "{d3, d2}"+g.selection()+g.pick("sa", "sd")) + g.maybe(", 3") + ")"
	case "count", "sum":
		return question + "((" + of + "))"
	case "highest", "lowest":
		return question + "(" + of + g.pick("", ", 2", ", d2") + ")"
	default:
		return question + "(" + of + ", " + g.pick("2", "1", "d2") + ")"
	}
}

// looked is a sum with dice that a query can see, by name if there is one.
func (g generator) looked() string {
	if len(g.pools) > 0 && g.pick("name", "name", "pool") == "name" {
		return g.pick(g.pools...) + g.maybe("+"+g.pick(g.pools...), "+d2", "*2")
	}
	return g.pool()
}

func (g generator) pool() string {
	switch g.pick("plain", "plain", "results", "modified", "group", "faces", "list", "cards", "chosen") {
	case "results":
		return g.pick("d{boon, 2 bane}", "2d{boon boon, d2}", "2d{2d2}")
	case "modified":
		return "(" + g.dice() + g.maybe("+d3") + ")"
	case "group":
		return "{" + g.pick("d3, d2", "2d2+d3", "2d2kl1, d3, 2") + "}" + g.groupModifiers()
	case "faces":
		return g.faces()
	case "list":
		return g.list()
	case "cards":
		return g.cards()
	case "chosen":
		return g.chosen()
	}
	return g.pick("d2", "d3", "2W3", "3d2", "2d{0,1,1}", "3d2kh2", "2d3>=2", "d3ro", "d3!", "(d2+d3)")
}

// faces is dice whose faces use names.
func (g generator) faces() string {
	switch g.pick("table", "label", "saved") {
	case "table":
		return g.pick("2", "") + "d{" + g.table() + "}"
	case "label":
		return "d{" + g.label() + ", " + g.pick(append([]string{"1"}, g.names...)...) + "}"
	}
	g.save(`@say(@x) = d{"{@x}", 0}`)
	return "(@say(1)+@say(" + g.pick("d{boon}", "d{boon, bane}", "d2") + "))"
}

func (g generator) list() string {
	if g.pick("die", "group") == "group" {
		return "{" + g.pick("2x d2", "1x 2d2", "(1+1)x d3, 1..2", "0x 1, d2, d2") + "}" + g.groupModifiers()
	}
	return g.pick("2d{2x 0, 1}", "2d{-1..1}kh", "d{2x boon, (2-1)x 1..2}", "d(sides(d3))", "2d(sides(2))")
}

func (g generator) cards() string {
	return "draw(" + g.pick("2", "1", "d2", "d4-1") + ", " + g.pick("d3", "d{2x 1, 2}", "d{2x 1 boon, d2}", "d(d2+1)") + ")" + g.maybe("sd")
}

// chosen may choose from any name, so no pool that a name can have shows only words.
func (g generator) chosen() string {
	numbers := func() string {
		return g.pick("3d2", "2d3", "(d2+d3)", "3d3kh2", "2d{0, 1, d2}", "draw(2, d3)", "matched(3d2)")
	}
	of, closer := numbers(), ""
	if len(g.pools) > 0 && g.maybe("named") != "" {
		of = g.pick(g.pools...) + g.maybe("+d2")
	}
	chooser := g.pick("keep", "matched", "straight", "cancel")
	switch chooser {
	case "keep":
		closer = " " + g.comparison() + " " + g.pick(append([]string{"2", "d2"}, g.names...)...)
	case "straight":
		closer = g.maybe(", 2", ", 1", ", d2")
	case "cancel":
		closer = ", " + g.pick(numbers(), of)
	}
	return chooser + "(" + of + closer + ")"
}
