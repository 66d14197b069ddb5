package reelview

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"dicetui/internal/render"
	"dicetui/internal/slots"
	"dicetui/internal/slots/analysis"
	"dicetui/internal/text"
)

// SheetReport draws all that is known of a game. The figures of rounds take longest
// to compute, and may be nil.
func SheetReport(t *render.Theme, game *slots.Game, sheet analysis.Sheet, rounds *analysis.Rounds, width int) []string {
	return slices.Concat(
		[]string{GameTitle(t, &game.Rules), ""}, headline(t, game, Statements(t, game, sheet, rounds), width),
		slices.Concat(sheetSections(t, game, sheet, rounds, width)...))
}

// SheetPage is SheetReport with the game's pays and rules, in as many columns as fit.
func SheetPage(t *render.Theme, game *slots.Game, sheet analysis.Sheet, rounds *analysis.Rounds, width int) []string {
	const leastWidth, gap = 60, 4
	columns := max((width+gap)/(leastWidth+gap), 1)
	columnWidth := (width+gap)/columns - gap
	pays := spaced(PaysAndRules(t, &game.Rules, sheet, rounds, columnWidth))
	sections := append(
		[][]string{append([]string{""}, headline(t, game, Statements(t, game, sheet, rounds), columnWidth)...), section(t, "Pays", "coins for each way", pays)},
		sheetSections(t, game, sheet, rounds, columnWidth)...)

	filled := make([][]string, columns)
	for _, lines := range sections {
		shortest := 0
		for i := range filled {
			if len(filled[i]) < len(filled[shortest]) {
				shortest = i
			}
		}
		filled[shortest] = append(filled[shortest], render.Rewrap(lines, columnWidth)...)
	}
	var page []string
	for i, column := range filled {
		page = render.BesideAt(page, column, i*(columnWidth+gap))
	}
	return append(render.Rewrap([]string{GameTitle(t, &game.Rules)}, width), page...)
}

func sheetSections(t *render.Theme, game *slots.Game, sheet analysis.Sheet, rounds *analysis.Rounds, width int) [][]string {
	rules := &game.Rules
	var paid, free, uncapped string
	if game.FreeSpins != nil {
		paid, free = "paid spin", "free spins"
	}
	if game.Cap > 0 {
		uncapped = "before the cap"
	}
	paid = remarks(paid, uncapped)
	var sampled, firstGrid string
	if sheet.Samples > 0 {
		sampled = "estimate from " + text.Count(sheet.Samples, "spin")
	}
	if game.Ladder != nil {
		firstGrid = "runs on the first grid"
	}
	var sections [][]string
	if rounds != nil && (game.FreeSpins != nil || game.Cap > 0) {
		sections = append(sections, distributionSection(t, rounds.Whole, "whole round", rules, width))
	}
	sections = append(sections, section(t, "Return by symbol and run", remarks(paid, sampled), returns(t, rules, sheet.Returns, width)))
	if sheet.Feature != nil {
		sections = append(sections, section(t, "Return by symbol and run", remarks(free, uncapped, sampled), returns(t, rules, sheet.Feature.Returns, width)))
	}
	for _, table := range sheet.Cascades {
		scope := map[slots.Kind]string{slots.Paid: paid, slots.Free: remarks(free, uncapped)}[table.Kind]
		sections = append(sections, section(t, "Cascades", remarks(scope, sampled), cascadeChart(t, rules, table, width)))
	}
	if rounds != nil {
		sections = append(sections, distributionSection(t, rounds.Paid, paid, nil, width))
	}
	sections = append(sections, section(t, "Chance of each paying combination", remarks(paid, firstGrid), combinations(t, rules, sheet.Returns, width)))
	for _, scatter := range sheet.Scatters {
		sections = append(sections, scatterSection(t, rules, scatter, sampled, width))
	}
	sections = append(sections, section(t, "Symbols on each reel", "", stripCounts(t, rules, game.Strips, width)))
	if game.FreeStrips != nil {
		sections = append(sections, section(t, "Symbols on each reel", free, stripCounts(t, rules, game.FreeStrips, width)))
	}
	exact := sheet.Return
	if rounds != nil {
		exact = rounds.Return
	}
	if exact.BeforeCap {
		return sections
	}
	method := "by the normal approximation"
	if exact.DeviationMargin > 0 {
		method = "from the estimated deviation"
	}
	return append(sections, section(t, "95% range of the return", method, ranges(t, exact)))
}

// remarks joins those that are not empty.
func remarks(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(remark string) bool { return remark == "" }), " · ")
}

// section puts a heading above some lines, if there are any.
func section(t *render.Theme, heading, remark string, lines []string) []string {
	if len(lines) == 0 {
		return nil
	}
	heading = t.Heading.Draw(heading)
	if remark != "" {
		heading += " · " + remark
	}
	return append([]string{"", heading}, lines...)
}

// PayTable draws what each symbol pays, and its share of the return.
func PayTable(t *render.Theme, rules *slots.Rules, sheet analysis.Sheet, width int) []string {
	return bySymbolAndLength(t, rules, sheet.Returns, width, "return", shareOfReturn, func(share analysis.SymbolReturn, length int) string {
		return rules.Symbols[share.Symbol].Pay(length).String()
	})
}

func returns(t *render.Theme, rules *slots.Rules, shares []analysis.SymbolReturn, width int) []string {
	return bySymbolAndLength(t, rules, shares, width, "in all", shareOfReturn, func(share analysis.SymbolReturn, length int) string {
		return render.Percent(share.ByLength[length], 3)
	})
}

func shareOfReturn(share analysis.SymbolReturn) string { return render.Percent(share.RTP, 3) }

func combinations(t *render.Theme, rules *slots.Rules, shares []analysis.SymbolReturn, width int) []string {
	hits := func(share analysis.SymbolReturn) string {
		var chance float64
		for _, length := range rules.Symbols[share.Symbol].PaidLengths() {
			chance += share.Chances[length]
		}
		return render.OneIn(chance)
	}
	return bySymbolAndLength(t, rules, shares, width, "any", hits, func(share analysis.SymbolReturn, length int) string {
		return render.OneIn(share.Chances[length])
	})
}

// bySymbolAndLength draws one table for the ways, and one for any scatters. Each
// has a cell for every length that pays, and a last column of totals.
func bySymbolAndLength(t *render.Theme, rules *slots.Rules, all []analysis.SymbolReturn, width int,
	totalHeading string, total func(analysis.SymbolReturn) string, cell func(share analysis.SymbolReturn, length int) string,
) (lines []string) {
	for _, group := range []struct {
		scatter         bool
		heading, format string
	}{{false, "symbol", "run %d"}, {true, "scatter", "any %d"}} {
		shares := slices.DeleteFunc(slices.Clone(all), func(s analysis.SymbolReturn) bool {
			return rules.Symbols[s.Symbol].Scatter != group.scatter
		})
		if len(shares) == 0 {
			continue
		}
		lengths := paidLengths(rules, shares)
		heading := []string{group.heading}
		for _, length := range lengths {
			heading = append(heading, fmt.Sprintf(group.format, length))
		}
		table := render.Table{Align: "<>", Gap: 2}
		table.Add(t.Muted.Each(append(heading, totalHeading)...)...)
		for _, share := range shares {
			row := []string{SymbolName(t, rules, share.Symbol, nameWidth)}
			for _, length := range lengths {
				if rules.Symbols[share.Symbol].Pay(length) > 0 {
					row = append(row, cell(share, length))
				} else {
					row = append(row, t.Muted.Draw(render.Blank))
				}
			}
			table.Add(append(row, t.Strong.Draw(total(share)))...)
		}
		lines = append(lines, table.Blocks(width)...)
	}
	return lines
}

const nameWidth = 24

func paidLengths(rules *slots.Rules, shares []analysis.SymbolReturn) (lengths []int) {
	for _, share := range shares {
		lengths = append(lengths, rules.Symbols[share.Symbol].PaidLengths()...)
	}
	slices.Sort(lengths)
	return slices.Compact(lengths)
}

// distributionSection draws the wins of spins or, given their rules, of whole rounds.
func distributionSection(t *render.Theme, distribution analysis.Distribution, scope string, ofRounds *slots.Rules, width int) []string {
	noun, most := "spin", math.Inf(1)
	if ofRounds != nil {
		noun = "round"
		if ofRounds.Cap > 0 {
			most = float64(ofRounds.Cap)
		}
	}
	method, about := "exact", marking(distribution.Samples)
	if !distribution.Exact() {
		method = estimateLabel(t, distribution.Samples, noun)
	}
	bands := distribution.Bands
	isNoisy := ofRounds != nil && ofRounds.FreeSpins != nil && distribution.Exact()
	if isNoisy {
		bands = joinedAtTheTop(bands)
	}
	chart := render.BarChart{Table: render.Table{Align: "<>", Gap: 2}}
	chart.AddBar(0, render.Pen{}, t.Muted.Each("win in bets", "chance", "", "return")...)
	for _, band := range bands {
		chance, oneIn := Share(band.Chance), render.OneIn(band.Chance)
		if isNoisy || !distribution.Exact() {
			chance, oneIn = roughChance(band.Chance, distribution.Samples)
		}
		if band.Chance > 0 {
			chart.AddBar(band.Chance, t.Bar, bandLabel(band, most), about(chance), oneIn, about(render.Percent(band.RTP, 2)))
		}
	}
	return section(t, "Distribution of wins", remarks(scope, method), fitted(chart, width))
}

func fitted(chart render.BarChart, width int) []string {
	if lines := chart.Draw(width); render.Widest(lines) <= width {
		return lines
	}
	return chart.Blocks(width)
}

// joinedAtTheTop makes one of the highest bands, if their chances are only noise.
func joinedAtTheTop(bands []analysis.Band) []analysis.Band {
	first := len(bands)
	for bands[first-1].Chance < analysis.Noise {
		first--
	}
	if first == len(bands) {
		return bands
	}
	top := analysis.Band{From: bands[first].From, To: math.Inf(1), Chance: analysis.Noise / 2}
	for _, band := range bands[first:] {
		top.RTP += band.RTP
	}
	return append(bands[:first:first], top)
}

func bandLabel(band analysis.Band, most float64) string {
	switch {
	case band.To == 0:
		return "none"
	case band.From == 0:
		return fmt.Sprintf("under %v", band.To)
	case band.From == most:
		return fmt.Sprintf("%.0f, the cap", most)
	case band.To > most:
		return fmt.Sprintf("%v to %.0f", band.From, most)
	case math.IsInf(band.To, 1):
		return fmt.Sprintf("%v and up", band.From)
	}
	return fmt.Sprintf("%v to under %v", band.From, band.To)
}

func scatterSection(t *render.Theme, rules *slots.Rules, scatter analysis.ScatterTable, method string, width int) []string {
	remark := rules.Symbols[scatter.Symbol].Name
	if rules.FreeSpins != nil {
		remark += " · " + scatter.Kind.String()
	}
	if rules.LadderIn(scatter.Kind) != nil {
		remark = remarks(remark, "on the last grid", method)
	}
	heading := []string{"showing", "chance", ""}
	table := render.Table{Align: ">>><", Gap: 2}
	for showing, count := range scatter.Counts {
		if count.Chance == 0 {
			continue
		}
		row := []string{strconv.Itoa(showing), Share(count.Chance), render.OneIn(count.Chance)}
		if count.AwardChance > 0 {
			heading = []string{"showing", "chance", "", "awards"}
			row = append(row, scatterAward(count, rules.FreeSpins))
		}
		table.Add(row...)
	}
	table.Rows = slices.Insert(table.Rows, 0, t.Muted.Each(heading...))
	return section(t, "Number of scatters", remark, table.Blocks(width))
}

func scatterAward(count analysis.ScatterCount, feature *slots.FreeSpins) string {
	award := freeSpins(count.Spins, count.Multiplier)
	if Share(count.AwardChance) == Share(count.Chance) {
		return award
	}
	return fmt.Sprintf("%s if on reel %s: %s", award, reelList(feature.NeedsReels, "and"), render.OneIn(count.AwardChance))
}

func reelHeadings(rules *slots.Rules) (headings []string) {
	for reel := range rules.Reels {
		headings = append(headings, fmt.Sprintf("reel %d", reel+1))
	}
	return headings
}

func stripCounts(t *render.Theme, rules *slots.Rules, strips []slots.Strip, width int) []string {
	table := render.Table{Align: "<>", Gap: 2}
	table.Add(t.Muted.Each(append([]string{"symbol"}, reelHeadings(rules)...)...)...)
	for id := range slots.SymbolID(len(rules.Symbols)) {
		row := []string{SymbolName(t, rules, id, nameWidth)}
		for _, strip := range strips {
			if count := strip.Count(id); count > 0 {
				row = append(row, text.Grouped(count))
			} else {
				row = append(row, t.Muted.Draw(render.Blank))
			}
		}
		table.Add(row...)
	}
	totals := []string{"stops"}
	for _, strip := range strips {
		totals = append(totals, text.Grouped(len(strip)))
	}
	table.Add(t.Strong.Each(totals...)...)
	return table.Blocks(width)
}

func ranges(t *render.Theme, exact analysis.Return) []string {
	table := render.Table{Align: ">", Gap: 2}
	table.Add(t.Muted.Each("rounds", "from", "to")...)
	for _, rounds := range analysis.RangeRounds() {
		ends := exact.Range(rounds)
		table.Add(text.Grouped(rounds), render.Percent(ends[0], 2), render.Percent(ends[1], 2))
	}
	return table.Lines()
}
