package explain

import (
	"fmt"
	"math"
	"strings"

	"dicetui/internal/text"

	"dicetui/internal/syntax"
)

// point puts a comparison with any sum in words, such as "2 d8 or more".
func point(comparison syntax.Comparison, against syntax.Expr) string {
	if number, isLiteral := syntax.Literal(against); isLiteral {
		return Point(syntax.Compare{Comparison: comparison, Value: number})
	}
	return fmt.Sprintf(comparisons[comparison], value(against))
}

func choice(expr *syntax.If) string {
	otherwise := "0"
	if expr.Else != nil {
		otherwise = result(expr.Else)
	}
	if expr.Versus {
		check := expr.Condition[0][0]
		return fmt.Sprintf("%s; on %s, %s; otherwise %s", steps(check.Left), point(check.Comparison, check.Right), nested(expr.Then), otherwise)
	}
	return fmt.Sprintf("if %s, %s; otherwise %s", condition(expr.Condition), nested(expr.Then), otherwise)
}

func condition(anyOf [][]syntax.Relation) string {
	var alternatives []string
	for _, relations := range anyOf {
		var all []string
		for _, relation := range relations {
			all = append(all, value(relation.Left)+" is "+point(relation.Comparison, relation.Right))
		}
		alternatives = append(alternatives, strings.Join(all, " and "))
	}
	return strings.Join(alternatives, ", or if ")
}

func cases(expr *syntax.Cases) string {
	const most = 12
	readings := []string{steps(expr.Subject)}
	for _, c := range expr.Cases[:min(len(expr.Cases), most)] {
		readings = append(readings, test(c)+nested(c.Result))
	}
	if len(expr.Cases) > most {
		readings = append(readings, text.Count(len(expr.Cases)-most, "more case"))
	}
	return strings.Join(readings, "; ")
}

func test(c syntax.Case) string {
	low, high := text.Number(c.Low), text.Number(c.High)
	switch openBelow, openAbove := math.IsInf(c.Low, -1), math.IsInf(c.High, 1); {
	case c.Against != nil:
		return "on " + point(c.Comparison, c.Against) + ", "
	case openBelow && openAbove:
		return "otherwise "
	case openBelow:
		return "on " + high + " or less, "
	case openAbove:
		return "on " + low + " or more, "
	case c.Low == c.High:
		return "on " + low + ", "
	}
	return "on " + low + " to " + high + ", "
}

// nested is result, in parentheses if it has choices of its own.
func nested(expr syntax.Expr) string {
	reading := result(expr)
	if _, isLabelled := expr.(*syntax.Labelled); !isLabelled && strings.Contains(reading, "; ") {
		return "(" + reading + ")"
	}
	return reading
}

func result(expr syntax.Expr) string {
	labelled, isLabelled := expr.(*syntax.Labelled)
	switch {
	case !isLabelled:
		return steps(expr)
	case labelled.Formula == nil && labelled.Label.Written == "":
		return "nothing"
	case labelled.Formula == nil:
		return `"` + labelled.Label.Written + `"`
	}
	return nested(labelled.Formula) + ` and call it "` + labelled.Label.Written + `"`
}

func let(expr *syntax.Let) (reading string) {
	for _, each := range expr.Bindings {
		reading += binding(each) + "; "
	}
	return reading + result(expr.Body)
}

func binding(b *syntax.Binding) string { return nested(b.Value) + " as @" + b.Written }
