package best

import (
	"context"
	"math"
	"slices"
	"strings"
	"unicode"

	"dicetui/internal/explain"
	"dicetui/internal/odds"
	"dicetui/internal/sense"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// Goal is what the play is for: a mean total, or the chance of some endings.
type Goal struct {
	Name     string   // such as "mean", "success" or "30 or more"
	Verdicts []string // those that it counts, if it goes by them

	meets      func(odds.Ending) bool // nil for a mean
	favoursLow bool
	noise      float64 // how far rounding may move a mean that should be 0
}

// IsMean reports whether the goal's value is a mean total, and not a chance.
func (g *Goal) IsMean() bool { return g.meets == nil }

// Counted lists the verdicts that the goal counts, unless its name says them.
func (g *Goal) Counted() string {
	if counted := listOf(g.Verdicts, "or"); !strings.EqualFold(counted, g.Name) {
		return counted
	}
	return ""
}

var (
	forHigh    = &syntax.Goal{Aim: syntax.High}
	forSuccess = &syntax.Goal{Phrases: []syntax.Phrase{{Text: "success"}}}
)

// goalOf takes the roll's own goal for nil.
func (r *roll) goalOf(ctx context.Context, written *syntax.Goal) (*Goal, error) {
	check := syntax.CheckOf(r.expr)
	if written == nil && check != nil {
		written = forSuccess
	}
	if written != nil && written.Phrases == nil {
		return r.goalOfTotals(written), nil
	}
	verdicts, err := r.verdicts(ctx)
	switch {
	case err != nil:
		return nil, err
	case written != nil:
	case verdicts == nil:
		return r.goalOfTotals(forHigh), nil
	case !comeFromVersus(r.expr, verdicts):
		return nil, &GoalError{Verdicts: verdicts}
	default:
		written = forSuccess
	}
	goal, err := goalOfVerdicts(written, verdicts, check)
	if err == nil {
		goal.noise = r.noise()
	}
	return goal, err
}

func (r *roll) goalOfTotals(written *syntax.Goal) *Goal {
	if written.Aim != 0 {
		return &Goal{Name: "mean", favoursLow: written.Aim == syntax.Low, noise: r.noise()}
	}
	point := pointOf(written)
	meets := func(ending odds.Ending) bool { return point.Matches(ending.Total) }
	return &Goal{Name: englishOf(written), meets: meets, favoursLow: point.FavoursLow(), noise: r.noise()}
}

func pointOf(goal *syntax.Goal) syntax.Compare {
	target, _ := syntax.Literal(goal.Target)
	return syntax.Compare{Comparison: goal.Comparison, Value: target}
}

func (r *roll) noise() (noise float64) {
	for i, ending := range r.fresh.All {
		noise += 1e-14 * math.Abs(ending.Total) * r.fresh.Chances[i]
	}
	return noise
}

// verdicts returns those that a fresh roll can have, filled in and in their written order.
func (r *roll) verdicts(ctx context.Context) (verdicts []string, err error) {
	all := r.fresh.Odds(r.expr)
	if !r.isExact && syntax.Contains(r.expr, givesVerdict) {
		all, err = odds.Estimate(ctx, r.expr)
	}
	for _, written := range all.Verdicts {
		if written.Filled == nil {
			verdicts = append(verdicts, written.Label)
		}
		for _, filled := range written.Filled {
			verdicts = append(verdicts, filled.Label)
		}
	}
	return verdicts, err
}

func givesVerdict(node syntax.Expr) bool {
	return syntax.Is[*syntax.Labelled](node) || syntax.Is[*syntax.Table](node) || isVersus(node)
}

func isVersus(node syntax.Expr) bool {
	choice, isIf := node.(*syntax.If)
	return isIf && choice.Versus
}

// comeFromVersus reports whether a "vs ... then" decides between good verdicts and the rest.
func comeFromVersus(expr syntax.Expr, verdicts []string) bool {
	if let, isLet := syntax.Unwrap(expr).(*syntax.Let); isLet {
		return comeFromVersus(let.Body, verdicts)
	}
	isOther := func(verdict string) bool { return verdict != "success" && verdict != "failure" }
	if !slices.ContainsFunc(verdicts, isOther) {
		return syntax.Contains(expr, isVersus)
	}
	return isVersus(syntax.Unwrap(expr)) && slices.ContainsFunc(verdicts, func(verdict string) bool { return senseOf(verdict) == sense.Good })
}

func goalOfVerdicts(written *syntax.Goal, verdicts []string, check *syntax.Check) (*Goal, error) {
	var tests []func(odds.Ending) bool
	goal, byCheck := &Goal{Name: englishOf(written)}, false
	for i, phrase := range written.Phrases {
		test := testOf(phrase)
		switch word := colourWord(phrase); {
		case word != "" && check != nil:
			test, byCheck = func(ending odds.Ending) bool { return ending.Success == (word == "success") }, true
			goal.favoursLow = word == "success" && !written.IsNegated && syntax.Compare{Comparison: check.Comparison}.FavoursLow()
		case word != "" && (written == forSuccess || slices.ContainsFunc(verdicts, isNews)): // the other may be out of reach
		case !slices.ContainsFunc(verdicts, func(verdict string) bool { return test(odds.Ending{Label: verdict}) }):
			return nil, &GoalError{&written.Phrases[i], verdicts}
		}
		tests = append(tests, test)
	}
	known := map[odds.Ending]bool{}
	goal.meets = func(ending odds.Ending) bool {
		ending.Total = 0
		if _, isKnown := known[ending]; !isKnown {
			known[ending] = slices.ContainsFunc(tests, func(test func(odds.Ending) bool) bool { return test(ending) }) != written.IsNegated
		}
		return known[ending]
	}
	for _, verdict := range verdicts {
		if !byCheck && goal.meets(odds.Ending{Label: verdict}) {
			goal.Verdicts = append(goal.Verdicts, verdict)
		}
	}
	return goal, nil
}

// colourWord returns "success" or "failure" if the phrase is that by itself.
func colourWord(phrase syntax.Phrase) string {
	if word := text.Fold(phrase.Text); !phrase.IsQuoted && (word == "success" || word == "failure") {
		return word
	}
	return ""
}

func testOf(phrase syntax.Phrase) func(odds.Ending) bool {
	switch colourWord(phrase) {
	case "success":
		return func(ending odds.Ending) bool { return senseOf(ending.Verdict()) == sense.Good }
	case "failure":
		return func(ending odds.Ending) bool { return senseOf(ending.Verdict()) >= sense.Bad }
	}
	words := wordsOf(phrase.Text)
	return func(ending odds.Ending) bool {
		return ending.Verdict() == phrase.Text || strings.TrimSpace(words) != "" && strings.Contains(wordsOf(unfilled().ReplaceAllString(ending.Verdict(), "")), words)
	}
}

// wordsOf puts a space on each side of each word.
func wordsOf(phrase string) string {
	words := strings.FieldsFunc(text.Fold(phrase), func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) })
	return " " + strings.Join(words, " ") + " "
}

var unfilled = text.Pattern(`\{[^}]*\}`)

// senseOf takes a fill that rolls dice for a number, as it is on the screen.
func senseOf(verdict string) sense.Sense { return sense.Of(unfilled().ReplaceAllString(verdict, "1")) }

func isNews(verdict string) bool {
	return senseOf(verdict) == sense.Good || senseOf(verdict) >= sense.Bad
}

func englishOf(goal *syntax.Goal) string {
	switch {
	case goal.Aim == syntax.High:
		return "a high total"
	case goal.Aim == syntax.Low:
		return "a low total"
	case goal.Comparison != 0:
		return explain.Point(pointOf(goal))
	}
	var phrases []string
	for _, phrase := range goal.Phrases {
		phrases = append(phrases, phrase.Text)
	}
	if goal.IsNegated {
		return "not " + strings.Join(phrases, " or ")
	}
	return strings.Join(phrases, " or ")
}
