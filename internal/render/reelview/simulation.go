package reelview

import (
	"cmp"
	"fmt"
	"slices"

	"dicetui/internal/render"
	"dicetui/internal/slots"
	"dicetui/internal/slots/analysis"
	"dicetui/internal/text"
)

// simulated states what a simulation found. A remark is a 95% confidence interval.
func simulated(rules *slots.Rules, run analysis.Simulation, exact analysis.Return) (all []Statement) {
	interval := func(ends [2]float64) string { return Share(ends[0]) + " to " + Share(ends[1]) }
	for _, figure := range run.Figures(rules) {
		s := stated(figure)
		if figure.Key == "rtp" {
			s.Remark = interval(run.RTPInterval(exact))
		} else if figure.Value.Unit == analysis.Chance {
			s.Remark = interval(run.ChanceInterval(figure.Value.Number))
		}
		all = append(all, s)
	}
	return all
}

// SimulationReport sets a simulation beside the exact figures.
func SimulationReport(t *render.Theme, rules *slots.Rules, figures []Statement, run analysis.Simulation, exact analysis.Return) []string {
	computed := map[string]Statement{}
	for _, figure := range figures {
		computed[figure.Key] = standingAlone(rules, figure)
	}
	keys := []string{"rtp", "hit_rate", "stddev", "cap_chance", "max_win"}
	if rules.FreeSpins != nil {
		keys = append(slices.Insert(keys, 1, "base_rtp", "free_rtp", "trigger_chance", "spins_per_feature", "round_hit_rate"), "max_round_win")
	}
	table := render.Table{Align: "<>", Gap: 2}
	table.Add(t.Muted.Each("", "exact", "simulated", "95% confidence interval")...)
	for _, found := range withKeys(simulated(rules, run, exact), keys...) {
		figure := computed[found.Key]
		if cmp.Or(figure.Method, analysis.Exact) != analysis.Exact {
			figure.Shown = ""
		}
		table.Add(cmp.Or(figure.Name, found.Name), figure.Shown, found.Shown, found.Remark)
	}
	remark := fmt.Sprintf("%s · seed %d", text.Count(run.Rounds, RoundNoun(rules)), run.Seed)
	if rules.Cap > 0 {
		remark += " · spins are counted before the cap"
	}
	return section(t, "Simulation", remark, table.Lines())
}

// RoundNoun is "round" in a game with free spins, and "spin" in one without.
func RoundNoun(rules *slots.Rules) string {
	if rules.FreeSpins == nil {
		return "spin"
	}
	return "round"
}
