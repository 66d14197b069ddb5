package tables

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"dicetui/internal/text"
)

// Range is the whole numbers from Low to High. Either end may be infinite.
type Range struct{ Low, High float64 }

// Contains reports whether a number is in the range.
func (r Range) Contains(number float64) bool { return r.Low <= number && number <= r.High }

func (r Range) String() string {
	switch {
	case math.IsInf(r.High, 1):
		return text.Number(r.Low) + "+"
	case math.IsInf(r.Low, -1):
		return "<=" + text.Number(r.High)
	case r.Low == r.High:
		return text.Number(r.Low)
	case r.Low < 0:
		return text.Number(r.Low) + " to " + text.Number(r.High)
	}
	return text.Number(r.Low) + "-" + text.Number(r.High)
}

const maxRangeLength = 60

// parseRanges reads a cell such as "01-05" or "2, 12". It returns nil for any other text.
func parseRanges(cell string) (ranges []Range) {
	if len(cell) > maxRangeLength || !strings.ContainsFunc(cell, unicode.IsNumber) {
		return nil
	}
	for item := range strings.SplitSeq(plainRange(cell), ",") {
		r, ok := parseRange(item)
		if !ok {
			return nil
		}
		ranges = append(ranges, r)
	}
	return ranges
}

var rangeWords = strings.NewReplacer(
	" or more", "+", " or higher", "+", " or above", "+", " or greater", "+", " or better", "+", " and up", "+", " and above", "+",
	" or less", "-", " or lower", "-", " or below", "-", " or fewer", "-", " or under", "-", " and below", "-", "up to ", "<=",
	" to ", "-", "...", "-", "..", "-", "~", "-", "−", "-", " or ", ",", "≤", "<=", "≥", ">=", "=<", "<=", "=>", ">=",
	" ", "", "%", "",
)

var spacedDigits = text.Pattern(`\d +\d`)

// plainRange respells a cell with only ASCII digits, signs and commas, if it is a range.
func plainRange(cell string) string {
	if strings.Trim(cell, "0123456789-") == "" {
		return cell
	}
	dashed := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Pd, r) {
			return '-'
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(cell))
	if spacedDigits().MatchString(dashed) {
		return "" // "1 2" is not 12
	}
	// Spreadsheet users write '1-3 or ="1-3" to keep a range from becoming a date.
	bare := strings.TrimPrefix(strings.TrimPrefix(dashed, `="`), "'")
	return rangeWords.Replace(strings.TrimRight(bare, `.):"`))
}

// range = comparison number | number [ "+" | "-" [ number ] ]
func parseRange(s string) (_ Range, ok bool) {
	number := strings.TrimLeft(s, "<=>")
	comparison := s[:len(s)-len(number)]
	low, rest, ok := cutNumber(number)
	if !ok {
		return Range{}, false
	}
	switch comparison + rest {
	case "":
		single := zerosAsHighest(low, number, 2)
		return Range{single, single}, true
	case "+", ">=":
		return Range{low, math.Inf(1)}, true
	case ">":
		return Range{low + 1, math.Inf(1)}, true
	case "-", "<=":
		return Range{math.Inf(-1), low}, true
	case "<":
		return Range{math.Inf(-1), low - 1}, true
	}
	upper, isSpan := strings.CutPrefix(comparison+rest, "-")
	high, rest, ok := cutNumber(upper)
	if low > 0 {
		high = zerosAsHighest(high, upper, 1)
	}
	if rest == "+" {
		return Range{low, math.Inf(1)}, isSpan && ok
	}
	return Range{low, high}, isSpan && ok && rest == ""
}

// zerosAsHighest reads 00 as 100 and 000 as 1000, as percentile dice are read.
func zerosAsHighest(value float64, written string, fewestZeros int) float64 {
	if strings.Trim(written, "0") == "" && fewestZeros <= len(written) && len(written) <= len("0000") {
		return math.Pow10(len(written))
	}
	return value
}

// cutNumber takes a whole number, which may have a sign, from the start of s.
func cutNumber(s string) (value float64, rest string, ok bool) {
	rest = strings.TrimLeft(strings.TrimLeft(s, "+-"), "0123456789")
	whole, err := strconv.ParseInt(s[:len(s)-len(rest)], 10, 48)
	if fraction, hasPoint := strings.CutPrefix(rest, ".0"); hasPoint { // as a spreadsheet or a script may write it
		rest = strings.TrimLeft(fraction, "0")
	}
	return float64(whole), rest, err == nil
}

var datePattern = text.Pattern(`(?i)^(?:` +
	`\d{1,2}(?:[-.] ?\pL{3,5}\.?| (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b)(?:[- ]\d{2,4})?|` +
	`(?:\pL{3,4}\.?-|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec) )\d\d?(?:, \d{4})?|` +
	`\d{1,4}(?:[-/.]\d{1,4}){2}(?:[ t][\d:]+)?|\d\d?月\d\d?日)$`)

// isDate reports whether a cell is what a spreadsheet makes of a range such as 1-3.
func isDate(cell string) bool {
	return len(cell) <= len("2026-01-03 00:00:00") && strings.ContainsAny(cell, "0123456789") && !isRange(cell) && datePattern().MatchString(cell)
}

// isDayNumber reports whether a range is such a date without its format: the days since 1900.
func isDayNumber(r Range) bool { return r.Low == r.High && 30_000 < r.Low && r.Low < 60_000 }

// forwards turns backwards ranges round. They go last, since one of their ends
// is often a typo that would take numbers from the rows beside them.
func (t *Table) forwards(rows []Row) []Row {
	var turned []Row
	for _, row := range rows {
		if row.Low > row.High {
			written := row.Range
			row.Range = Range{written.High, written.Low}
			t.warn(row.Line, "the range %s is backwards, and is read as %s", written, row.Range)
			turned = append(turned, row)
		}
	}
	return append(slices.DeleteFunc(rows, func(row Row) bool { return row.Low > row.High }), turned...)
}

// withoutOverlaps sorts rows, and gives each number to the first row that has it.
//
// The ends of all the ranges cut the numbers into pieces. Each row takes those
// of its pieces that are still free, and so no piece is visited twice.
func (t *Table) withoutOverlaps(rows []Row) (arranged []Row) {
	var cuts []float64
	for _, row := range rows {
		cuts = append(cuts, row.Low, row.High+1)
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	owners := make([]*Row, len(cuts))
	free := newFreeList(len(cuts))
	for i := range rows {
		row := &rows[i]
		piece, _ := slices.BinarySearch(cuts, row.Low)
		end, _ := slices.BinarySearch(cuts, row.High+1)
		var earlier *Row
		for piece < end {
			if owners[piece] == nil {
				owners[piece] = row
				free.take(piece)
				piece++
				continue
			}
			if earlier == nil {
				earlier = owners[piece]
			}
			piece = free.from(piece)
		}
		if earlier != nil {
			shared := Range{max(row.Low, earlier.Low), min(row.High, earlier.High)}
			t.warn(row.Line, "%s is also in the row on line %d, which wins", shared, earlier.Line)
		}
	}
	for piece, owner := range owners {
		switch {
		case owner == nil:
		case piece > 0 && owner == owners[piece-1]:
			arranged[len(arranged)-1].High = cuts[piece+1] - 1
		default:
			arranged = append(arranged, Row{Range{cuts[piece], cuts[piece+1] - 1}, owner.Cells, owner.Line})
		}
	}
	return arranged
}

// freeList holds, for each place, itself if it is free and otherwise a later place.
type freeList []int

func newFreeList(size int) freeList {
	free := make(freeList, size)
	for place := range free {
		free[place] = place
	}
	return free
}

func (f freeList) take(place int) { f[place] = place + 1 }

// from returns the first free place at or after place, and shortens the way there.
func (f freeList) from(place int) int {
	for f[place] != place {
		f[place] = f[f[place]]
		place = f[place]
	}
	return place
}

func (t *Table) warnOfGaps(digits digitDice) {
	for i, row := range t.Rows[1:] {
		if gap := (Range{digits.next(t.Rows[i].High, 1), digits.next(row.Low, -1)}); gap.Low <= gap.High {
			t.warn(row.Line, "no row has %s", gap)
		}
	}
}
