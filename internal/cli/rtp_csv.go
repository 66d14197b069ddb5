package cli

import (
	"cmp"
	"io"
	"math"
	"slices"
	"strconv"

	"dicetui/internal/slots"
	"dicetui/internal/slots/analysis"
	"dicetui/internal/spreadsheet"
)

// csvTable is one of the tables of rtp --csv.
type csvTable struct {
	name    string
	columns []string
	rows    [][]spreadsheet.Cell
}

// add appends a row of some labels and then some numbers.
func (t *csvTable) add(labels []string, numbers ...float64) {
	var row []spreadsheet.Cell
	for _, label := range labels {
		row = append(row, spreadsheet.Text(label))
	}
	for _, number := range numbers {
		row = append(row, spreadsheet.Number(number))
	}
	t.rows = append(t.rows, row)
}

// writeStudyCSV writes the tables one under another. Every row starts with the
// name of its table, so that one can be picked out, and all are equally wide.
func writeStudyCSV(out io.Writer, s study) error {
	tables := []csvTable{
		figuresCSV(s), combinationsCSV("combinations", s.game, s.sheet.Returns), distributionCSV("distribution", s.rounds.Paid),
		scattersCSV(s.game, s.sheet.Scatters), stripsCSV(s.game), rangesCSV(s), distributionCSV("round_distribution", s.rounds.Whole),
	}
	if feature := s.sheet.Feature; feature != nil {
		tables = append(tables, combinationsCSV("feature", s.game, feature.Returns))
	}
	if s.game.HasCascades() {
		tables = append(tables, cascadesCSV(s.sheet))
	}
	if s.simulation != nil {
		tables = append(tables, simulationCSV(s))
	}
	width := 0
	for _, table := range tables {
		width = max(width, len(table.columns))
	}
	writer := spreadsheet.NewWriter(out)
	for _, table := range tables {
		heading := csvTable{}
		heading.add(table.columns)
		for _, row := range append(heading.rows, table.rows...) {
			padded := make([]spreadsheet.Cell, 1+width)
			padded[0] = spreadsheet.Text(table.name)
			copy(padded[1:], row)
			_ = writer.Write(padded...) // Flush returns any error
		}
	}
	return writer.Flush()
}

func figuresCSV(s study) csvTable {
	table := csvTable{name: "figures", columns: []string{"figure", "of", "method", "value"}}
	for _, figure := range analysis.Figures(s.game, s.sheet, &s.rounds) {
		table.add([]string{figure.Key, string(figure.Of), string(cmp.Or(figure.Method, analysis.Exact))}, figure.Value.Number)
	}
	return table
}

func combinationsCSV(name string, game *slots.Game, shares []analysis.SymbolReturn) csvTable {
	table := csvTable{name: name, columns: []string{"symbol", "run", "pay", "chance", "rtp"}}
	for _, share := range shares {
		symbol := &game.Symbols[share.Symbol]
		for _, length := range symbol.PaidLengths() {
			table.add([]string{symbol.Name}, float64(length), symbol.Pay(length).Float(), share.Chances[length], share.ByLength[length])
		}
	}
	return table
}

func distributionCSV(name string, distribution analysis.Distribution) csvTable {
	table := csvTable{name: name, columns: []string{"method", "from", "to", "chance", "rtp"}}
	for i, band := range distribution.Bands {
		table.add([]string{string(analysis.ExactOr(distribution.Exact(), analysis.Estimate))}, band.From, band.To, band.Chance, band.RTP)
		if math.IsInf(band.To, 1) {
			table.rows[i][slices.Index(table.columns, "to")] = spreadsheet.Cell{}
		}
	}
	return table
}

func scattersCSV(game *slots.Game, scatters []analysis.ScatterTable) csvTable {
	table := csvTable{name: "scatters", columns: []string{"symbol", "of", "showing", "chance", "award_chance", "spins", "multiplier"}}
	for _, scatter := range scatters {
		for showing, count := range scatter.Counts {
			table.add([]string{game.Symbols[scatter.Symbol].Name, scatter.Kind.String()},
				float64(showing), count.Chance, count.AwardChance, float64(count.Spins), float64(count.Multiplier))
		}
	}
	return table
}

func cascadesCSV(sheet analysis.Sheet) csvTable {
	table := csvTable{name: "cascades", columns: []string{"of", "method", "cascade", "multiplier", "chance", "rtp"}}
	method := analysis.ExactOr(sheet.Samples == 0, analysis.Estimate)
	for _, cascades := range sheet.Cascades {
		for number, cascade := range cascades.Cascades {
			table.add([]string{cascades.Kind.String(), string(method)}, float64(number+1), float64(cascade.Multiplier), cascade.Chance, cascade.RTP)
		}
	}
	return table
}

func stripsCSV(game *slots.Game) csvTable {
	table := csvTable{name: "strips", columns: []string{"symbol", "of"}}
	for reel := range game.Reels {
		table.columns = append(table.columns, "reel "+strconv.Itoa(reel+1))
	}
	for _, kind := range game.Kinds() {
		for id := range slots.SymbolID(len(game.Symbols)) {
			var counts []float64
			for _, strip := range game.StripsIn(kind) {
				counts = append(counts, float64(strip.Count(id)))
			}
			table.add([]string{game.Symbols[id].Name, kind.String()}, counts...)
		}
	}
	return table
}

func rangesCSV(s study) csvTable {
	table := csvTable{name: "ranges", columns: []string{"rounds", "from", "to"}}
	for _, rounds := range analysis.RangeRounds() {
		ends := s.rounds.Range(rounds)
		table.add(nil, float64(rounds), ends[0], ends[1])
	}
	return table
}

func simulationCSV(s study) csvTable {
	table := csvTable{name: "simulation", columns: []string{"figure", "value"}}
	run := s.simulation
	table.add([]string{"seed", strconv.FormatUint(uint64(run.Seed), 10)})
	table.add([]string{"rounds"}, float64(run.Rounds))
	for _, figure := range run.Figures(&s.game.Rules) {
		table.add([]string{figure.Key}, figure.Value.Number)
		if figure.Key == "rtp" {
			interval := run.RTPInterval(s.rounds.Return)
			table.add([]string{"rtp_from"}, interval[0])
			table.add([]string{"rtp_to"}, interval[1])
		}
	}
	return table
}
