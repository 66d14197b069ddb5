package text

import (
	"math"
	"strconv"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

// Number formats x with as few digits as it needs.
func Number(x float64) string {
	return string(AppendNumber(nil, x))
}

// AppendNumber appends Number(x) to b.
func AppendNumber(b []byte, x float64) []byte {
	switch size := math.Abs(x); {
	case 0 <= x && x <= 9 && x == float64(byte(x)): // most dice
		return append(b, '0'+byte(x))
	case size < 1<<53 && x == float64(int64(x)):
		return strconv.AppendInt(b, int64(x), 10)
	case size >= 1e21:
		return strconv.AppendFloat(b, x, 'e', -1, 64)
	}
	return strconv.AppendFloat(b, x, 'f', -1, 64)
}

// Grouped formats n with commas between thousands.
func Grouped[N int | int64](n N) string {
	return humanize.Comma(int64(n))
}

// Count puts a number before a noun: "1 way", "2,000 ways".
func Count[N int | int64](n N, noun string) string {
	return Grouped(n) + " " + english.PluralWord(int(min(n, 2)), noun, irregularPlurals[noun])
}

var irregularPlurals = map[string]string{"die": "dice"}
