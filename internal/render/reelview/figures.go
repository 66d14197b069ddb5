package reelview

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"dicetui/internal/random"
	"dicetui/internal/render"
	"dicetui/internal/slots"
	"dicetui/internal/slots/analysis"
	"dicetui/internal/text"
)

// Figure is one number of a game's sheet, for text, CSV and JSON alike.
type Figure struct {
	Key    string // its name in CSV and JSON
	Name   string // and in text, indented if it is a part of the one above; empty if text has it elsewhere
	Of     Scope
	Value  Value
	Method Method // empty for a figure that is always exact
	Remark string
}

// Scope is what a figure is about.
type Scope string

// The scopes.
const (
	OfRound    Scope = "round"
	BeforeCap  Scope = "round before the cap"
	OfFeature  Scope = "free spins"
	OfPaidSpin Scope = "paid spin"
)

// Method is how a figure that has a budget was found.
type Method string

// The methods.
const (
	Exact    Method = "exact"
	Estimate Method = "estimate"
	AtLeast  Method = "at least"
)

// ExactOr returns the method of a figure that may have passed its budget.
func ExactOr(isExact bool, otherwise Method) Method {
	if isExact {
		return Exact
	}
	return otherwise
}

// Value is a number, and how people read it.
type Value struct {
	Number  float64
	Shown   string
	isShare bool
	whole   json.Marshaler // where Number may have lost digits
}

// MarshalJSON writes the number with all its digits.
func (v Value) MarshalJSON() ([]byte, error) {
	if v.whole != nil {
		return v.whole.MarshalJSON()
	}
	return json.Marshal(v.Number)
}

func shareValue(share float64) Value { return Value{Number: share, Shown: Share(share), isShare: true} }

func meanValue(mean float64) Value {
	return Value{Number: mean, Shown: strconv.FormatFloat(mean, 'f', 4, 64)}
}

func coinsValue(coins slots.Coins) Value {
	return Value{Number: coins.Float(), Shown: coins.String(), whole: coins}
}

// roughChance is a chance that was sampled or, with no samples, came from the transform.
// It leaves out the digits that are only noise.
func roughChance(chance float64, samples int64) (value Value, oneIn string) {
	noise := analysis.Noise
	switch {
	case samples > 0:
		noise = random.ChanceMargin(chance, samples)
	case chance < noise:
		return Value{Number: chance, Shown: Share(noise)}, "under 1 in a trillion"
	case chance > 1-noise:
		return Value{Number: chance, Shown: Share(1)}, render.OneIn(1)
	}
	if chance == 0 || chance > 0.01 {
		return shareValue(chance), render.OneIn(chance)
	}
	digits := max(math.Ceil(math.Log10(chance/noise)), 2)
	unit := math.Pow(10, math.Ceil(-math.Log10(chance))-digits)
	return shareValue(chance), render.OneIn(1 / (math.Round(1/chance/unit) * unit))
}

// roughly marks an estimate, unless it is only a bound.
func roughly(shown string) string {
	if strings.HasPrefix(shown, "<") {
		return shown
	}
	return "~" + shown
}

// Figures lists the figures of a game, those of the round first. Rounds is nil while
// it is being computed.
func Figures(t *render.Theme, game *slots.Game, sheet analysis.Sheet, rounds *analysis.Rounds) []Figure {
	combinations := Value{Shown: humanize.BigComma(game.Combinations()), whole: game.Combinations()}
	combinations.Number, _ = game.Combinations().Float64()
	largest := render.Decimal(game.InBets(sheet.MaxWin)) + " times the bet"
	if !sheet.MaxWinExact {
		largest = "or more: the search was cut short"
	}
	figures := append(roundFigures(t, game, sheet, rounds),
		Figure{"trigger_chance", "Free spins start", OfRound, shareValue(sheet.TriggerChance), "", render.OneIn(sheet.TriggerChance)},
		Figure{"spins_per_feature", "Spins per feature", OfRound, meanValue(sheet.SpinsPerFeature), "", "on average"})
	if feature := sheet.Feature; feature != nil {
		figures = append(figures,
			Figure{"feature_mean_win", "Mean win of a feature", OfFeature, meanValue(feature.MeanWin), "", "bets, without the paid spin's"},
			hitRate(t, "feature_hit_rate", "Hit rate of a free spin", OfFeature, feature.HitRate, feature.HitRateExact))
	}
	return append(figures,
		Figure{"ways_rtp", "  from ways", OfPaidSpin, shareValue(sheet.WaysRTP), "", ""},
		Figure{"scatter_rtp", "  from scatters", OfPaidSpin, shareValue(sheet.ScatterRTP), "", ""},
		hitRate(t, "hit_rate", "Hit rate", OfPaidSpin, sheet.HitRate, sheet.HitRateExact),
		Figure{"max_win", "Largest win", OfPaidSpin, coinsValue(sheet.MaxWin), ExactOr(sheet.MaxWinExact, AtLeast), largest},
		Figure{"combinations", "Combinations", OfPaidSpin, combinations, "", ""})
}

func hitRate(t *render.Theme, key, name string, of Scope, rate float64, isExact bool) Figure {
	if isExact {
		return Figure{key, name, of, shareValue(rate), Exact, render.OneIn(rate)}
	}
	return Figure{key, name, of, shareValue(rate), Estimate, estimateLabel(t, analysis.EstimateSpins, "spin")}
}

// roundFigures lists those that lead the sheet.
func roundFigures(t *render.Theme, game *slots.Game, sheet analysis.Sheet, rounds *analysis.Rounds) []Figure {
	known := analysis.Rounds{Return: sheet.Return, BaseRTP: sheet.BaseRTP, FreeRTP: sheet.FreeRTP, ReturnExact: true}
	if rounds != nil {
		known = *rounds
	}
	hasCap := game.Cap > 0
	// slow marks a figure that is still to come, or that was sampled.
	slow := func(isSlow, isExact bool, f Figure) Figure {
		switch {
		case isSlow && rounds == nil:
			f.Value, f.Remark = Value{Shown: "…"}, ""
		case !isExact:
			f.Method, f.Value.Shown = Estimate, roughly(f.Value.Shown)
		}
		return f
	}
	capped := func(key, name string, value Value, remark string) Figure {
		return slow(hasCap, known.ReturnExact, Figure{key, name, OfRound, value, "", remark})
	}
	chance := func(key, name string, chance float64, isExact bool, remark string) Figure {
		value, oneIn := shareValue(chance), render.OneIn(chance)
		switch {
		case !isExact && chance == 0:
			oneIn = "never in " + text.Count(known.Whole.Samples, RoundNoun(&game.Rules))
		case !isExact:
			value, oneIn = roughChance(chance, known.Whole.Samples)
		case game.FreeSpins != nil:
			value, oneIn = roughChance(chance, 0)
		}
		return slow(true, isExact, Figure{key, name, OfRound, value, "", oneIn + remark})
	}
	method, ofRound := "exact", ""
	var ends []Figure // of an estimated return's range, which text has in the remark
	if !known.ReturnExact {
		low, high := shareValue(known.RTPRange[0]), shareValue(known.RTPRange[1])
		method = "estimate; 95% range " + render.Percent(low.Number, 3) + " to " + render.Percent(high.Number, 3)
		ends = []Figure{capped("rtp_low", "", low, ""), capped("rtp_high", "", high, "")}
	}
	if game.FreeSpins != nil {
		ofRound = ", of a round"
	}
	bet := Figure{"bet", "", OfRound, coinsValue(game.Bet), "", ""}
	rtp := capped("rtp", "Return to player", shareValue(known.RTP), method)
	base := capped("base_rtp", "  from paid spins", shareValue(known.BaseRTP), "")
	free := capped("free_rtp", "  from free spins", shareValue(known.FreeRTP), "")
	wilds := Figure{"wild_rtp", "  owed to wilds", OfRound, shareValue(sheet.WildRTP), "", Share(sheet.RTP-sheet.WildRTP) + " if wilds were blanks"}
	hits := chance("round_hit_rate", "Hit rate", known.HitRate, known.Whole.Exact(), ofRound)
	deviation := capped("stddev", "Standard deviation", meanValue(known.StdDev), "bets"+ofRound)
	if game.FreeSpins == nil {
		hits = hitRate(t, hits.Key, hits.Name, OfRound, sheet.HitRate, sheet.HitRateExact)
	}
	if !hasCap {
		return []Figure{bet, rtp, base, free, wilds, hits, deviation}
	}
	wilds.Of = BeforeCap
	return slices.Concat([]Figure{bet, rtp}, ends, []Figure{
		base, free, hits, deviation,
		{"cap", "Cap", OfRound, Value{Number: float64(game.Cap), Shown: text.Grouped(game.Cap)}, "", "times the bet, which is " + game.MostWin().String()},
		chance("cap_chance", "  reached", known.CapChance, known.ReturnExact, ""),
		{"uncapped_rtp", "Return to player", BeforeCap, shareValue(sheet.RTP), "", "exact"}, wilds,
	})
}

// WithKeys returns the figures that have some keys, in the order of those.
func WithKeys(figures []Figure, keys ...string) (found []Figure) {
	for _, key := range keys {
		if i := slices.IndexFunc(figures, func(f Figure) bool { return f.Key == key }); i >= 0 {
			found = append(found, figures[i])
		}
	}
	return found
}

// headline draws the figures of a game. Without free spins, a round is its paid
// spin, so that needs no part of its own.
func headline(t *render.Theme, game *slots.Game, figures []Figure, width int) []string {
	switch {
	case game.FreeSpins != nil:
		figures = slices.DeleteFunc(slices.Clone(figures), func(f Figure) bool { return f.Name == "" })
	case game.Cap > 0:
		figures = WithKeys(figures, "rtp", "round_hit_rate", "stddev", "cap", "cap_chance",
			"uncapped_rtp", "ways_rtp", "scatter_rtp", "wild_rtp", "max_win", "combinations")
	default:
		figures = WithKeys(figures, "rtp", "ways_rtp", "scatter_rtp", "wild_rtp", "hit_rate", "stddev", "max_win", "combinations")
	}
	table := render.Table{Align: "<>", Gap: 2}
	var remarks []string
	add := func(name, value, remark string) {
		table.Add(name, t.Strong.Draw(value))
		remarks = append(remarks, t.Muted.Draw(remark))
	}
	for i, figure := range figures {
		if figure.Key == "uncapped_rtp" {
			add("", "", "")
			add(t.Heading.Draw("Before the cap"), "", "")
		}
		if game.FreeSpins != nil && figure.Of == OfPaidSpin {
			if figures[i-1].Of != OfPaidSpin {
				add("The paid spin alone", "", "")
			}
			figure.Name = "  " + strings.ToLower(strings.Replace(figure.Name, "  ", "return ", 1))
		}
		add(figure.Name, figure.Value.Shown, figure.Remark)
	}
	return withRemarks(table.Lines(), remarks, width)
}

// withRemarks puts each remark after its line, or under it if there is no room.
func withRemarks(lines, remarks []string, width int) (joined []string) {
	for i, line := range lines {
		if whole := strings.TrimRight(line+"  "+remarks[i], " "); remarks[i] == "" || render.Width(whole) <= width {
			joined = append(joined, whole)
		} else {
			joined = append(joined, line, render.Spaces(render.Width(line)-render.Width(remarks[i]))+remarks[i])
		}
	}
	return joined
}

// estimateLabel marks a chance that was sampled, past the budget for an exact one.
func estimateLabel(t *render.Theme, samples int64, noun string) string {
	return fmt.Sprintf("estimate from %s, %s%s", text.Count(samples, noun), t.PlusMinus(), render.Percent(random.ChanceMargin(0.5, samples), 2))
}

// Share formats a share of the bets, or of the spins.
func Share(share float64) string {
	if share >= 0 {
		return render.Percent(share, 4)
	}
	return strings.NewReplacer("-<", ">-", "->", "<-").Replace("-" + render.Percent(-share, 4))
}
