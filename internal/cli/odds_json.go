package cli

import (
	"fmt"
	"math"

	"dicetui/internal/odds"
	"dicetui/internal/session"
)

type oddsJSON struct {
	Notation    string             `json:"notation"`
	Expanded    string             `json:"expanded,omitempty"`
	For         *forJSON           `json:"for,omitempty"`
	AlsoFor     *forJSON           `json:"also_for,omitempty"`
	Exact       bool               `json:"exact"`
	Samples     int64              `json:"samples,omitempty"`
	Margin      float64            `json:"margin,omitempty"`
	MeanMargin  float64            `json:"mean_margin,omitempty"`
	Mean        float64            `json:"mean"`
	StdDev      float64            `json:"stddev"`
	HeavyTailed bool               `json:"heavy_tailed,omitempty"`
	Min         *float64           `json:"min"` // null where no bound is claimed
	Max         *float64           `json:"max"`
	Percentiles map[string]float64 `json:"percentiles"`
	Success     *float64           `json:"success,omitempty"`
	Tie         *float64           `json:"tie,omitempty"`
	AtLeastOne  *float64           `json:"at_least_one,omitempty"`
	Verdicts    []odds.Verdict     `json:"verdicts,omitempty"`
	Fails       *failsJSON         `json:"fails,omitempty"`
	Best        *bestJSON          `json:"best,omitempty"`
	Totals      []odds.Total       `json:"outcomes"`
}

type forJSON struct {
	Name  string  `json:"name"`
	Value float64 `json:"value"`
}

type failsJSON struct {
	P     float64 `json:"p"`
	Cause string  `json:"cause"`
}

func newOddsJSON(step *session.Step, o odds.Odds) oddsJSON {
	object := oddsJSON{
		Notation: step.Notation, Expanded: step.Expanded, Exact: o.Exact(), Mean: o.Mean, StdDev: o.StdDev, HeavyTailed: o.HeavyTailed,
		Percentiles: map[string]float64{}, Verdicts: o.Verdicts, Totals: o.Totals,
	}
	for _, percent := range odds.Percentiles {
		object.Percentiles[fmt.Sprint(percent)] = o.Percentile(percent / 100)
	}
	if !o.Exact() {
		object.Samples, object.Margin, object.MeanMargin = o.Samples, o.ChanceMargin(), o.MeanMargin()
	}
	if !math.IsInf(o.Min, 0) {
		object.Min = &o.Min
	}
	if !math.IsInf(o.Max, 0) {
		object.Max = &o.Max
	}
	if o.Check != nil {
		object.Success = &o.Check.Success
		if o.Check.Opposed {
			object.Tie = &o.Check.Tie
		}
		if step.Times > 1 {
			object.AtLeastOne = new(o.Check.AtLeastOne(step.Times))
		}
	}
	if o.Cause != nil {
		object.Fails = &failsJSON{o.Failure, o.Cause.Error()}
	}
	return object
}
