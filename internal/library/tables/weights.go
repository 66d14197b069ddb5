package tables

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"dicetui/internal/text"
)

// This file reads tables that say how likely each row is, and gives them ranges.

var (
	weightHeader = text.Pattern(`(?i)^(?:(weight(?:ing)?s?|gewicht(?:ung)?|poids|peso|freq(?:uency)?)|(?:% ?|drop |spawn )?(?:chances?|prob(?:ability)?|likelihood|odds|percent(?:age)?)|%)(?: ?\(?%\)?)?:?$`)
	weightCell   = text.Pattern(`^((?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d\d?)?)(?: ?(%)| ?(?:/|in|-in-) ?([1-9]\d*))?$`)
	withUnit     = text.Pattern(`(?i)\d ?(lbs?|oz|k?g|st|pounds?|slots?|cn)\b`)
	goodsHeader  = text.Pattern(`(?i)^(cost|price|height)\b`)
	thousands    = text.Pattern(`^[1-9]\d{0,2},\d{3}$`)
	totalLabel   = text.Pattern(`(?i)^(grand )?(totals?|sum):?$`)
)

// weight is how likely a row is, as it is written.
type weight struct {
	value   float64
	outOf   float64 // what all the weights must add up to, or 0 if they may be any
	leeway  float64 // how much rounding may have changed it
	isFaces bool    // it is a bare whole number
}

func parseWeight(cell string) (w weight, ok bool) {
	if isDash(cell) {
		return weight{isFaces: true}, true
	}
	match := weightCell().FindStringSubmatch(norm.NFKC.String(cell))
	if match == nil || thousands().MatchString(match[1]) { // 1,500 may be either
		return weight{}, false
	}
	number := strings.Replace(match[1], ",", ".", 1)
	_, decimals, _ := strings.Cut(number, ".")
	w.value, _ = strconv.ParseFloat(number, 64)
	w.leeway, w.isFaces = math.Pow10(-len(decimals))/2, cell == number && w.value == math.Floor(w.value)
	if match[2] != "" {
		w.outOf = 100
	} else if parts, isFraction := strconv.ParseFloat(match[3], 64); isFraction == nil {
		w.value, w.outOf, w.leeway = w.value/parts, 1, 1e-9
	}
	return w, w.value < 1e12
}

// weightColumn returns the column that has weights where no other has ranges, or -1.
func (g grid) weightColumn() int {
	place := g.header.find(isChanceHeader)
	if place < 0 {
		place = g.header.find(weightHeader().MatchString)
	}
	if place < 0 || g.header.width() < 2 || g.header.find(isRange) >= 0 || lowColumn(g.header) >= 0 {
		return -1
	}
	for other := range min(g.header.width(), MaxColumns) {
		c, header := g.column(other), g.header.text(other)
		if c.hasRanges() && (c.isFromOne() && c.last.High > float64(c.count) && c.runs || other != place && header != "" && isRollHeader(header)) {
			return -1
		}
	}
	isNumbered := g.numbers(0) && place > 0
	if isNumbered && !slices.ContainsFunc(g.records, func(r record) bool { return weightCell().MatchString(r.text(place)) }) {
		return -1 // such as a Frequency of "rare"
	}
	if isNumbered && g.mayWeigh(place) && g.header.find(goodsHeader().MatchString) >= 0 {
		return -1
	}
	if !g.filledColumns().has(place) || slices.ContainsFunc(g.records, func(r record) bool { return withUnit().MatchString(r.text(place)) }) {
		return -1
	}
	return place
}

func isChanceHeader(header string) bool {
	match := weightHeader().FindStringSubmatch(header)
	return match != nil && match[1] == ""
}

// mayWeigh reports whether a column of weights could as well have pounds: beside prices,
// or where the rows are numbered as for a die.
func (g grid) mayWeigh(place int) bool {
	header := strings.ToLower(g.header.text(place))
	isNumbered := g.numbers(0) && place > 0 && !strings.EqualFold(g.header.text(0), "id")
	return !isChanceHeader(header) && !strings.HasPrefix(header, "freq") && (isNumbered || g.header.find(goodsHeader().MatchString) >= 0)
}

// weighed returns the table of a grid that has weights. Unless that is all of a file,
// they must be chances that add up, since in a note a weight is what a thing weighs.
func (g grid) weighed() (_ Table, hasWeights bool) {
	place := g.weightColumn()
	if place < 0 || len(g.records) > MaxRows {
		return Table{}, false
	}
	header := g.header.text(place)
	isChance, isNumbering := isChanceHeader(header), g.numbers(place)
	texts := fold{texts: slices.DeleteFunc(g.filledColumns().between(0, math.MaxInt), func(column int) bool { return column == place || column == 0 && g.numbers(0) })}
	if len(texts.texts) == 0 {
		return Table{}, false
	}
	t := Table{Line: g.header.line, IsPlain: true}
	for _, column := range texts.texts {
		t.Headers = append(t.Headers, g.header.text(column))
	}
	var rows []Row
	var weights []weight
	for i, r := range g.records {
		w, ok := parseWeight(r.text(place))
		switch {
		case r.width() == 0, r.text(place) == header, i == len(g.records)-1 && r.find(totalLabel().MatchString) >= 0:
			continue
		case !ok:
			t.refuse(r.line, fmt.Errorf("%q is not a weight such as 3, 0.25 or 25%%", text.Shorten(r.text(place), 24)))
		case w.outOf == 0 && strings.Contains(header, "%"):
			w.outOf = 100
		}
		rows, weights = append(rows, Row{Cells: texts.cellsOf(r), Line: r.line}), append(weights, w)
	}
	hasSign := strings.HasSuffix(g.records[0].text(place), "%") && !g.column(place).hasSpans
	whole, err := wholeOf(weights, isChance)
	switch isSure := t.Err == nil && err == nil && whole > 0; {
	case !isChance && !g.isFile, !isSure && !g.isFile && !isRollHeader(header), !isSure && isRollHeader(header) && (t.Err != nil || g.column(place).ascends && !hasSign):
		return Table{}, false
	case isChance && isNumbering && !isSure:
		t.refuse(t.Line, fmt.Errorf("the numbers under %s could be weights or faces; head them Weight or Roll", header))
	case g.mayWeigh(place):
		t.refuse(t.Line, fmt.Errorf("%s could be how likely or how heavy each is; head it Frequency, or %[1]s (lb)", header))
	case err != nil:
		t.refuse(t.Line, err)
	}
	t.weigh(rows, weights)
	return t, true
}

// numbers reports whether a column only counts the rows: 1, 2, 3.
func (g grid) numbers(place int) bool {
	c := g.column(place)
	return c.count > 1 && c.isFromOne() && c.runs && !c.hasSpans && !strings.Contains(g.records[0].text(place), "%")
}

// wholeOf returns what weights add up to if they are shares of 1 or of 100, and else 0.
func wholeOf(weights []weight, isChance bool) (whole float64, err error) {
	var sum, leeway, outOf float64
	areFaces := true
	for _, w := range weights {
		if w.value > 0 && sum > 0 && w.outOf != outOf {
			return 0, errors.New("write all the chances alike: as percentages, as fractions or as weights")
		}
		if w.value > 0 {
			sum, leeway, outOf, areFaces = sum+w.value, leeway+w.leeway, w.outOf, areFaces && w.isFaces
		}
	}
	for _, whole := range []float64{1, 100} {
		if (outOf == 0 || outOf == whole) && math.Abs(sum-whole) <= min(leeway, whole/50)+1e-9 {
			return whole, nil
		}
	}
	if outOf == 0 && (areFaces || !isChance) {
		return 0, nil
	}
	if outOf == 1 || outOf == 0 && sum < 2 {
		sum *= 100
	}
	return 0, fmt.Errorf("the chances add up to %.4g%%; add a row for the rest, or make them 100%%", sum)
}

// weigh gives each row a share of one die. Whole weights are so many faces.
func (t *Table) weigh(rows []Row, weights []weight) {
	scale, faces := scaleOf(weights), 0.0
	var likely []Row
	for i, row := range rows {
		if weights[i].value > 0 {
			row.Range = Range{faces + 1, faces + max(math.Round(weights[i].value*scale), 1)}
			likely, faces = append(likely, row), row.High
		}
	}
	switch {
	case likely == nil:
		t.refuse(t.Line, errors.New("every weight is 0"))
	case faces > 1e14:
		t.refuse(t.Line, errors.New("the weights are too large, or too fine, for one die"))
	case t.Err == nil:
		t.arrange(likely, "d"+text.Number(faces), nil)
	}
}

// scaleOf returns the least factor that makes whole numbers of weights. It takes
// 0.3333333 for a third, and rounds those that are finer than a millionth.
func scaleOf(weights []weight) float64 {
	const finest = 1e6
	scale := 1.0
	for _, w := range weights {
		step := scale
		for x := w.value * scale; math.Abs(x-math.Round(x)) > min(x, 10)/finest; x = w.value * scale {
			if scale += step; scale > finest {
				return finest
			}
		}
	}
	return scale
}
