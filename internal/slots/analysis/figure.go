package analysis

import (
	"cmp"
	"encoding/json"
	"slices"

	"dicetui/internal/random"
	"dicetui/internal/slots"
)

// Figure is one number of a game's sheet, for text, CSV and JSON alike.
type Figure struct {
	Key    string // its name in CSV and JSON
	Name   string // and in text, indented if it is a part of the one above; empty if text has it elsewhere
	Of     Scope
	Value  Value
	Method Method // empty for a figure that is always exact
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
	Pending  Method = "pending" // it has no value yet
)

// ExactOr returns the method of a figure that may have passed its budget.
func ExactOr(isExact bool, otherwise Method) Method {
	if isExact {
		return Exact
	}
	return otherwise
}

// Value is a number, and what kind it is.
type Value struct {
	Number float64
	Unit   Unit
	Margin float64        // of an estimate, at 95% confidence, if it is known
	Whole  json.Marshaler // a slots.Coins or a *big.Int, where Number may have lost digits
}

// Unit is a kind of number.
type Unit uint8

// The units.
const (
	Share       Unit = iota // of the bets
	Chance                  // of a spin, or exactly of a round
	RoundChance             // from the distribution of whole rounds, which has some noise
	Mean
	Amount // of coins, bets or combinations
)

// MarshalJSON writes the number with all its digits.
func (v Value) MarshalJSON() ([]byte, error) {
	if v.Whole != nil {
		return v.Whole.MarshalJSON()
	}
	return json.Marshal(v.Number)
}

// Of returns a value in the unit.
func (u Unit) Of(number float64) Value { return Value{Number: number, Unit: u} }

func (v Value) within(margin float64) Value {
	v.Margin = margin
	return v
}

// estimateIf returns the method of a figure that only cascades can take past a budget.
func estimateIf(isEstimate bool) Method {
	if isEstimate {
		return Estimate
	}
	return ""
}

func inCoins(coins slots.Coins) Value {
	return Value{Number: coins.Float(), Unit: Amount, Whole: coins}
}

// Figures lists the figures of a game, those of the round first. Rounds is nil while
// it is being computed.
func Figures(game *slots.Game, sheet Sheet, rounds *Rounds) []Figure {
	combinations := Value{Unit: Amount, Whole: game.Combinations()}
	combinations.Number, _ = game.Combinations().Float64()
	ofMeans, trigger := estimateIf(sheet.Samples > 0), Chance.Of(sheet.TriggerChance)
	if sheet.Samples > 0 {
		trigger.Margin = random.ChanceMargin(sheet.TriggerChance, sheet.Samples)
	}
	figures := append(roundFigures(game, sheet, rounds),
		Figure{"trigger_chance", "Free spins start", OfRound, trigger, ofMeans},
		Figure{"spins_per_feature", "Spins per feature", OfRound, Mean.Of(sheet.SpinsPerFeature), ofMeans})
	if feature := sheet.Feature; feature != nil {
		figures = append(figures,
			Figure{"feature_mean_win", "Mean win of a feature", OfFeature, Mean.Of(feature.MeanWin), ofMeans},
			Figure{"feature_hit_rate", "Hit rate of a free spin", OfFeature, Chance.Of(feature.HitRate), ExactOr(feature.HitRateExact, Estimate)})
	}
	return append(figures,
		Figure{"ways_rtp", "  from ways", OfPaidSpin, Share.Of(sheet.WaysRTP), ofMeans},
		Figure{"scatter_rtp", "  from scatters", OfPaidSpin, Share.Of(sheet.ScatterRTP), ofMeans},
		Figure{"hit_rate", "Hit rate", OfPaidSpin, Chance.Of(sheet.HitRate), ExactOr(sheet.HitRateExact, Estimate)},
		Figure{"max_win", "Largest win", OfPaidSpin, inCoins(sheet.MaxWin), ExactOr(sheet.MaxWinExact, AtLeast)},
		Figure{"combinations", "Combinations", OfPaidSpin, combinations, ""})
}

// roundFigures lists those that lead the sheet. A cap makes most of them slow to find.
func roundFigures(game *slots.Game, sheet Sheet, rounds *Rounds) []Figure {
	var known Rounds
	known.takeReturn(sheet)
	var ofReturn, ofHits Method
	if rounds != nil {
		known = *rounds
	} else if ofHits = Pending; game.Cap > 0 {
		ofReturn = Pending
	}
	if !known.ReturnExact && ofReturn != Pending {
		ofReturn = Estimate
	}
	if !known.Whole.Exact() {
		ofHits = Estimate
	}
	bet := Figure{"bet", "", OfRound, inCoins(game.Bet), ""}
	rtp := Figure{"rtp", "Return to player", OfRound, Share.Of(known.RTP), ofReturn}
	base := Figure{"base_rtp", "  from paid spins", OfRound, Share.Of(known.BaseRTP), ofReturn}
	free := Figure{"free_rtp", "  from free spins", OfRound, Share.Of(known.FreeRTP), ofReturn}
	wilds := Figure{"wild_rtp", "  owed to wilds", OfRound, Share.Of(sheet.WildRTP), estimateIf(!sheet.WildRTPExact)}
	hits := Figure{"round_hit_rate", "Hit rate", OfRound, RoundChance.Of(known.HitRate), ofHits}
	deviation := Figure{"stddev", "Standard deviation", OfRound, Mean.Of(known.StdDev).within(known.DeviationMargin), cmp.Or(ofReturn, estimateIf(known.DeviationMargin > 0))}
	if game.FreeSpins == nil {
		hits.Value, hits.Method = Chance.Of(sheet.HitRate), ExactOr(sheet.HitRateExact, Estimate)
	}
	var ends []Figure
	if !known.ReturnExact {
		ends = []Figure{{"rtp_low", "", OfRound, Share.Of(known.RTPRange[0]), Estimate}, {"rtp_high", "", OfRound, Share.Of(known.RTPRange[1]), Estimate}}
	}
	deviations := []Figure{deviation}
	if margin := deviation.Value.Margin; margin > 0 && deviation.Method == Estimate {
		ends := around(known.StdDev, margin)
		deviations = append(deviations, Figure{"stddev_low", "", OfRound, Mean.Of(ends[0]), Estimate}, Figure{"stddev_high", "", OfRound, Mean.Of(ends[1]), Estimate})
	}
	if game.Cap == 0 {
		return slices.Concat([]Figure{bet, rtp}, ends, []Figure{base, free, wilds, hits}, deviations)
	}
	wilds.Of = BeforeCap
	return slices.Concat([]Figure{bet, rtp}, ends, []Figure{base, free, hits}, deviations, []Figure{
		{"cap", "Cap", OfRound, Amount.Of(float64(game.Cap)), ""},
		{"cap_chance", "  reached", OfRound, RoundChance.Of(known.CapChance), ofReturn},
		{"uncapped_rtp", "Return to player", BeforeCap, Share.Of(sheet.RTP).within(sheet.Margin), estimateIf(sheet.Samples > 0)}, wilds,
	})
}

// Figures lists what a simulation found, under the keys of the sheet's.
func (s Simulation) Figures(rules *slots.Rules) []Figure {
	figures := []Figure{
		{Key: "rtp", Value: Share.Of(s.RTP())},
		{Key: "base_rtp", Value: Share.Of(s.BaseRTP())},
		{Key: "free_rtp", Value: Share.Of(s.FreeRTP())},
		{Key: "stddev", Value: Mean.Of(s.StdDev())},
		{Key: "trigger_chance", Value: Chance.Of(s.TriggerChance())},
		{Key: "spins_per_feature", Value: Mean.Of(s.SpinsPerFeature())},
		{Key: "hit_rate", Value: Chance.Of(s.HitRate())},
		{Key: "max_win", Value: inCoins(s.MaxWin)},
		{Key: "max_round_win", Name: "Largest win, round", Value: inCoins(s.MaxRoundWin)},
		{Key: "round_hit_rate", Value: Chance.Of(s.RoundHitRate())},
	}
	if rules.Cap > 0 {
		figures = append(figures, Figure{Key: "cap_chance", Value: Chance.Of(s.CapChance())})
	}
	return figures
}
