package cli

import (
	"math"
	"strconv"

	"dicetui/internal/slots"
	"dicetui/internal/slots/analysis"
)

// objectJSON is for where the keys come from a list of figures.
type objectJSON map[string]any

// figuresJSON leaves out those of the feature, which have an object of their own.
func figuresJSON(figures []analysis.Figure) objectJSON {
	object := objectJSON{}
	for _, figure := range figures {
		if figure.Of != analysis.OfFeature {
			object[figure.Key] = figure.Value
		}
		isEstimate := figure.Method == analysis.Estimate && figure.Name != "" && figure.Of != analysis.OfFeature
		if isEstimate || figure.Method != "" && figure.Of == analysis.OfPaidSpin {
			object[figure.Key+"_exact"] = figure.Method == analysis.Exact
		}
	}
	return object
}

type returnJSON struct {
	Symbol  string          `json:"symbol"`
	RTP     float64         `json:"rtp"`
	ByRun   map[int]float64 `json:"by_run"`
	Chances map[int]float64 `json:"chances"`
}

type featureJSON struct {
	MeanWin      float64      `json:"mean_win"`
	HitRate      float64      `json:"hit_rate"`
	HitRateExact bool         `json:"hit_rate_exact"`
	Symbols      []returnJSON `json:"symbols"`
}

type bandJSON struct {
	From float64  `json:"from"`
	To   *float64 `json:"to"` // null for the top band
	P    float64  `json:"p"`
	RTP  float64  `json:"rtp"`
}

type scatterTableJSON struct {
	Symbol  string    `json:"symbol"`
	Free    bool      `json:"free"`
	Chances []float64 `json:"chances"` // by how many show, from 0
}

type cascadeFiguresJSON struct {
	Cascade    int     `json:"cascade"` // from 1
	Free       bool    `json:"free"`
	Multiplier int     `json:"multiplier"`
	Chance     float64 `json:"chance"`
	RTP        float64 `json:"rtp"`
}

type stripCountJSON struct {
	Symbol     string `json:"symbol"`
	Counts     []int  `json:"counts"`
	FreeCounts []int  `json:"free_counts,omitempty"`
}

type rangeJSON struct {
	Rounds int64      `json:"rounds"`
	RTP    [2]float64 `json:"rtp"`
}

func newRTPJSON(s study) objectJSON {
	object := figuresJSON(analysis.Figures(s.game, s.sheet, &s.rounds))
	object["game"] = s.game.Name
	object["symbols"] = newReturnsJSON(s.game, s.sheet.Returns)
	object["distribution"] = newBandsJSON(s.rounds.Paid.Bands)
	object["distribution_exact"] = s.rounds.Paid.Exact()
	object["scatters"] = newScatterTablesJSON(s.game, s.sheet.Scatters)
	object["strips"] = newStripCountsJSON(s.game)
	object["ranges"] = newRangesJSON(s.rounds.Return)
	object["round_distribution"] = newBandsJSON(s.rounds.Whole.Bands)
	object["round_exact"] = s.rounds.Whole.Exact()
	if feature := s.sheet.Feature; feature != nil {
		object["feature"] = featureJSON{feature.MeanWin, feature.HitRate, feature.HitRateExact, newReturnsJSON(s.game, feature.Returns)}
	}
	if cascades := newCascadesJSON(s.sheet.Cascades); cascades != nil {
		object["cascades"] = cascades
	}
	if len(s.warnings) > 0 {
		object["warnings"] = s.warnings
	}
	if s.simulation != nil {
		object["simulation"] = newSimulationJSON(s)
	}
	return object
}

func newReturnsJSON(game *slots.Game, shares []analysis.SymbolReturn) []returnJSON {
	list := []returnJSON{}
	for _, share := range shares {
		symbol := &game.Symbols[share.Symbol]
		object := returnJSON{symbol.Name, share.RTP, map[int]float64{}, map[int]float64{}}
		for _, length := range symbol.PaidLengths() {
			object.ByRun[length] = share.ByLength[length]
			object.Chances[length] = share.Chances[length]
		}
		list = append(list, object)
	}
	return list
}

func newBandsJSON(bands []analysis.Band) (list []bandJSON) {
	for _, band := range bands {
		to := &band.To
		if math.IsInf(band.To, 1) {
			to = nil
		}
		list = append(list, bandJSON{band.From, to, band.Chance, band.RTP})
	}
	return list
}

func newScatterTablesJSON(game *slots.Game, tables []analysis.ScatterTable) []scatterTableJSON {
	list := []scatterTableJSON{}
	for _, table := range tables {
		object := scatterTableJSON{Symbol: game.Symbols[table.Symbol].Name, Free: table.Kind == slots.Free}
		for _, count := range table.Counts {
			object.Chances = append(object.Chances, count.Chance)
		}
		list = append(list, object)
	}
	return list
}

func newCascadesJSON(tables []analysis.CascadeTable) (list []cascadeFiguresJSON) {
	for _, table := range tables {
		for number, cascade := range table.Cascades {
			list = append(list, cascadeFiguresJSON{number + 1, table.Kind == slots.Free, cascade.Multiplier, cascade.Chance, cascade.RTP})
		}
	}
	return list
}

func newStripCountsJSON(game *slots.Game) (list []stripCountJSON) {
	for id := range slots.SymbolID(len(game.Symbols)) {
		list = append(list, stripCountJSON{game.Symbols[id].Name, countsOn(game.Strips, id), countsOn(game.FreeStrips, id)})
	}
	return list
}

func countsOn(strips []slots.Strip, symbol slots.SymbolID) (counts []int) {
	for _, strip := range strips {
		counts = append(counts, strip.Count(symbol))
	}
	return counts
}

func newRangesJSON(exact analysis.Return) (list []rangeJSON) {
	for _, rounds := range analysis.RangeRounds() {
		list = append(list, rangeJSON{rounds, exact.Range(rounds)})
	}
	return list
}

func newSimulationJSON(s study) objectJSON {
	run := s.simulation
	object := figuresJSON(run.Figures(&s.game.Rules))
	object["spins"] = run.Rounds // paid ones
	object["interrupted"] = s.interrupted
	object["seed"] = strconv.FormatUint(uint64(run.Seed), 10) // JavaScript would round a number this large
	object["rtp_interval"] = run.RTPInterval(s.rounds.Return)
	return object
}
