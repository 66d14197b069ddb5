package explain

import (
	"github.com/dustin/go-humanize"

	"dicetui/internal/query"
	"dicetui/internal/syntax"
)

func answer(expr *syntax.Query) string {
	var argument query.Wording
	switch rank, isLiteral := syntax.Literal(expr.Operand); {
	case expr.Word != "":
		argument = query.Wording{Text: expr.Word, IsWord: true}
	case expr.Comparison != 0:
		argument.Text = point(expr.Comparison, expr.Operand)
	case isLiteral && rank == float64(int(rank)):
		argument = query.Wording{Text: value(expr.Operand), Ordinal: humanize.Ordinal(int(rank))}
	case expr.Operand != nil:
		argument.Text = value(expr.Operand)
	}
	return expr.Function.Reading(value(expr.Of), argument)
}
