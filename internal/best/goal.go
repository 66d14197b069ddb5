package best

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"dicetui/internal/arithmetic"
	"dicetui/internal/explain"
	"dicetui/internal/odds"
	"dicetui/internal/parser"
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

// GoalError is for a roll that needs a goal, or for a phrase that is in none of its verdicts.
type GoalError struct {
	Phrase   *syntax.Phrase // or nil
	Verdicts []string       // that the roll has
}

func (e *GoalError) Error() string {
	verdicts := make([]string, len(e.Verdicts))
	for i, verdict := range e.Verdicts {
		verdicts[i] = fmt.Sprintf("%q", text.Shorten(verdict, 40))
	}
	switch {
	case e.Phrase == nil:
		return "this roll needs a goal, since a high total may not be best; its verdicts are " + listOf(verdicts, "and")
	case e.Verdicts == nil:
		return fmt.Sprintf("%q is no goal, since this roll has no verdict of its own", text.Shorten(e.Phrase.Text, 40))
	}
	return fmt.Sprintf("%q is in none of the verdicts, which are %s", text.Shorten(e.Phrase.Text, 40), listOf(verdicts, "and"))
}

// Goals returns what could follow "for" instead, the likeliest first.
func (e *GoalError) Goals() (goals []string) {
	count := func(wanted func(sense.Sense) bool) (count int) {
		for _, verdict := range e.Verdicts {
			if wanted(senseOf(verdict)) {
				count++
			}
		}
		return count
	}
	good, bad := count(func(s sense.Sense) bool { return s == sense.Good }), count(func(s sense.Sense) bool { return s >= sense.Bad })
	if e.Phrase != nil && isNumber().MatchString(e.Phrase.Text) {
		goals = append(goals, ">= "+strings.TrimSuffix(e.Phrase.Text, "+"))
	}
	if good > 1 {
		goals = append(goals, "success")
	}
	if bad > 0 && good+bad < len(e.Verdicts) {
		goals = append(goals, "not failure")
	}
	for _, verdict := range slices.SortedStableFunc(slices.Values(e.Verdicts), func(a, b string) int { return int(senseOf(a) - senseOf(b)) }) {
		if goal := parser.AsGoal(verdict); !slices.Contains(goals, goal) {
			goals = append(goals, goal)
		} else {
			goals = append(goals, strconv.Quote(verdict))
		}
	}
	goals = append(goals, "high", "low")
	if begun := slices.DeleteFunc(slices.Clone(goals), func(goal string) bool { return !e.begins(goal) }); len(begun) > 0 {
		return begun
	}
	return goals
}

// IsBegun reports whether more typing could make a goal of the phrase.
func (e *GoalError) IsBegun() bool {
	return slices.ContainsFunc(append([]string{"high", "low", "success", "failure", "not"}, e.Verdicts...), e.begins)
}

func (e *GoalError) begins(goal string) bool {
	return e.Phrase != nil && strings.Contains(wordsOf(goal), strings.TrimSuffix(wordsOf(e.Phrase.Text), " "))
}

var isNumber = text.Pattern(`^-?\d+\+?$`)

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

// worth is what some endings give a goal.
type worth struct {
	met     float64 // the chance of meeting it
	sum     float64 // of the totals, each times its chance
	mass    float64 // the chance of having a total
	canFail bool
}

func (w *worth) add(other worth, p float64) {
	*w = worth{w.met + other.met*p, w.sum + other.sum*p, w.mass + other.mass*p, w.canFail || other.canFail}
}

func (w worth) mean() float64 { return w.sum / cmp.Or(w.mass, 1) }

func (g *Goal) worthOfOne(ending odds.Ending) worth {
	if !g.IsMean() && g.meets(ending) {
		return worth{met: 1, sum: ending.Total, mass: 1}
	}
	return worth{sum: ending.Total, mass: 1}
}

func (g *Goal) worthOf(endings *odds.Endings) worth {
	all := worth{canFail: endings.Cause != nil}
	for i, ending := range endings.All {
		all.add(g.worthOfOne(ending), endings.Chances[i])
	}
	return all
}

// value is sure only if nothing misses.
func (g *Goal) value(w worth) float64 {
	switch {
	case g.IsMean() && math.Abs(w.mean()) <= g.noise:
		return 0
	case g.IsMean():
		return arithmetic.Denoise(w.mean())
	case w.met == w.mass && !w.canFail:
		return 1
	}
	return min(w.met, math.Nextafter(1, 0))
}

// option is a reroll of so many dice.
type option struct {
	worth
	dice int
}

// compare is negative if a is better, and 0 if only their dice can part them.
func (g *Goal) compare(a, b option) int {
	byMean := falling(a.mean(), b.mean(), g.noise)
	if g.favoursLow {
		byMean = -byMean
	}
	switch {
	case !g.IsMean():
		return cmp.Or(falling(a.met, b.met, 0), a.dice-b.dice, byMean)
	case a.canFail && !b.canFail:
		return 1
	case b.canFail && !a.canFail:
		return -1
	}
	return cmp.Or(byMean, a.dice-b.dice)
}

// falling compares values, the higher first, and takes those that only rounding parts as equal.
func falling(a, b, noise float64) int {
	const tie = 1e-12
	if math.Abs(a-b) <= max(tie*math.Abs(a), tie*math.Abs(b), noise) {
		return 0
	}
	return cmp.Compare(b, a)
}
