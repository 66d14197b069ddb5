package reelview

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"dicetui/internal/random"
	"dicetui/internal/render"
	"dicetui/internal/slots"
	"dicetui/internal/slots/analysis"
	"dicetui/internal/slots/tune"
	"dicetui/internal/text"
)

// TuningProgress says on one line how a search stands.
func TuningProgress(rules *slots.Rules, p tune.Progress) string {
	line := fmt.Sprintf("edit %d: return %s, hits %s", p.Steps, render.Percent(p.Figures[tune.Return], 2), render.Percent(p.Figures[tune.HitRate], 1))
	if rules.FreeSpins != nil {
		line += ", " + render.OneIn(p.Figures[tune.Trigger])
	}
	return fmt.Sprintf("%s, deviation %.1f", line, p.Figures[tune.Deviation])
}

// tunedFigures lists them in the order of tune.Figure.
func tunedFigures(rules *slots.Rules, f tune.Figures, deviationExact bool) []Statement {
	figures := []Statement{
		stated(analysis.Figure{Key: "rtp", Name: "Return to player", Value: analysis.Share.Of(f[tune.Return])}),
		standingAlone(rules, stated(analysis.Figure{Key: "hit_rate", Name: "Hit rate", Of: analysis.OfPaidSpin, Value: analysis.Chance.Of(f[tune.HitRate])})),
		{Figure: analysis.Figure{Key: "trigger_chance", Name: "Free spins start"}, Shown: render.OneIn(f[tune.Trigger])},
		stated(analysis.Figure{Key: "stddev", Name: "Standard deviation", Value: analysis.Mean.Of(f[tune.Deviation])}),
	}
	if deviation := &figures[tune.Deviation]; !deviationExact {
		deviation.Shown = roughly(deviation.Shown)
	}
	if rules.FreeSpins == nil {
		return withKeys(figures, "rtp", "hit_rate", "stddev")
	}
	return figures
}

// TuningReport draws the figures before and after and, if they meet the brief, the
// counts that changed.
func TuningReport(t *render.Theme, old *slots.Game, result tune.Result, seed random.Seed, width int) []string {
	counts := render.Table{Align: "<", Gap: 2}
	changed := 0
	add := func(name string, before, after []slots.Strip) {
		for reel := range before {
			label := t.Muted.Draw(name + strconv.Itoa(reel+1))
			for _, line := range render.Flow(countChanges(t, &old.Rules, before[reel], after[reel]), width-len("free reel 1  ")) {
				counts.Add(label, line)
				label = ""
			}
			changed += levenshtein.ComputeDistance(asLetters(before[reel]), asLetters(after[reel]))
		}
	}
	add("reel ", old.Strips, result.Game.Strips)
	add("free reel ", old.FreeStrips, result.Game.FreeStrips)
	outcome := text.Count(changed, "stop") + " changed"
	if result.Missed != nil {
		outcome = "the nearest that was found"
	}
	lines := append([]string{fmt.Sprintf("%s · %s · seed %d", t.Heading.Draw(old.Name), outcome, seed)},
		BeforeAndAfter(t, tunedFigures(&old.Rules, result.Before, result.DeviationExact), tunedFigures(&old.Rules, result.After, result.DeviationExact), width)...)
	if result.Missed != nil || changed == 0 {
		return lines
	}
	return slices.Concat(lines, []string{""}, counts.Lines())
}

func asLetters(strip slots.Strip) string {
	var letters strings.Builder
	for _, id := range strip {
		letters.WriteRune('A' + rune(id))
	}
	return letters.String()
}

func countChanges(t *render.Theme, rules *slots.Rules, before, after slots.Strip) (changes []string) {
	add := func(name string, was, now int) {
		if was != now {
			changes = append(changes, name+" "+text.Grouped(was)+t.Arrow()+t.Strong.Draw(text.Grouped(now)))
		}
	}
	for id := range slots.SymbolID(len(rules.Symbols)) {
		add(rules.Symbols[id].Name, before.Count(id), after.Count(id))
	}
	add("stops", len(before), len(after))
	if changes == nil && !slices.Equal(before, after) {
		return []string{"the same counts, in another order"}
	}
	return changes
}

// MissedTargets says what a search failed to do, as in "bring the return to 94%".
func MissedTargets(brief tune.Brief, result tune.Result) (phrases []string) {
	names := [len(tune.Figures{})]string{"the return", "the hit rate", "the trigger", "the deviation"}
	for _, figure := range result.Missed {
		format, value := "bring %s to %s", brief.Targets[figure]
		if value == 0 {
			format, value = "keep %s near %s", result.Before[figure]
		}
		shown := render.Decimal(value*100) + "%"
		switch figure {
		case tune.Trigger:
			shown = render.OneIn(value)
		case tune.Deviation:
			shown = render.Decimal(value)
		case tune.Return, tune.HitRate:
		}
		phrases = append(phrases, fmt.Sprintf(format, names[figure], shown))
	}
	return phrases
}

// advice says what, besides the strips, would move a figure.
var advice = [len(tune.Figures{})]struct{ toRaise, toLower string }{
	tune.Return:    {"for a higher return, raise the pays or lower the bet", "for a lower return, lower the pays or raise the bet"},
	tune.HitRate:   {"for more hits, try fewer symbols, more wilds or pays for shorter runs", "for fewer hits, try more symbols, fewer wilds or pays for longer runs only"},
	tune.Trigger:   {"for free spins more often, award them for fewer scatters, or make them worth less", "for rarer free spins, lengthen the strips or ask for more scatters"},
	tune.Deviation: {"for a higher deviation, raise the top pays or the multipliers", "for a lower deviation, flatten the pays, lower the multipliers or add a cap"},
}

// TuningAdvice says what to change after a search that missed.
func TuningAdvice(brief tune.Brief, result tune.Result) string {
	if result.FarOff == nil {
		return "they are very near, so try another seed, or longer strips for finer steps"
	}
	var phrases []string
	held := ""
	for _, figure := range result.FarOff {
		switch target := brief.Targets[figure]; {
		case target == 0:
			held = "; a figure stays about as it is unless you give it a target too"
		case target > result.After[figure]:
			phrases = append(phrases, advice[figure].toRaise)
		default:
			phrases = append(phrases, advice[figure].toLower)
		}
	}
	return strings.TrimPrefix(strings.Join(phrases, "; ")+held, "; ")
}
