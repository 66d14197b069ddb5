package slots

import (
	"errors"
	"math"
	"math/bits"
	"strconv"
	"strings"

	"dicetui/internal/text"
)

// Coins is an amount of play money. It counts millionths of a coin, so that
// fractional pays add up without drift.
type Coins int64

// Coin is one whole coin.
const Coin Coins = 1_000_000

// maxAmount keeps every pay and bet exact in a float64.
const maxAmount = 1e9

// CoinsOf converts an amount from a game file.
func CoinsOf(amount float64) (Coins, error) {
	coins := Coins(math.Round(amount * float64(Coin)))
	switch {
	case amount < 0:
		return 0, errors.New("cannot be negative")
	case amount > maxAmount || math.IsNaN(amount):
		return 0, errors.New("must be a number up to " + text.Grouped(int64(maxAmount)))
	case coins.Float() != amount:
		return 0, errors.New("can have 6 decimals at most")
	}
	return coins, nil
}

// Plus adds an amount. The sum stops at the largest that there is, some 9
// trillion coins, rather than wrap round.
func (c Coins) Plus(more Coins) Coins { return c + min(more, math.MaxInt64-c) }

// Times multiplies an amount, and stops where Plus does.
func (c Coins) Times(factor int) Coins {
	if high, low := bits.Mul64(uint64(c), uint64(factor)); high > 0 || low > math.MaxInt64 {
		return math.MaxInt64
	}
	return c * Coins(factor)
}

// Float returns the amount in coins.
func (c Coins) Float() float64 { return float64(c) / float64(Coin) }

// String returns the amount for people to read, as in 1,250.5.
func (c Coins) String() string { return text.Grouped(int64(c/Coin)) + c.decimals() }

func (c Coins) decimals() string {
	if c%Coin == 0 {
		return ""
	}
	return "." + strings.TrimRight(strconv.FormatInt(int64(Coin+c%Coin), 10)[1:], "0")
}

// MarshalJSON writes the amount as a number of coins.
func (c Coins) MarshalJSON() ([]byte, error) {
	return []byte(strconv.FormatInt(int64(c/Coin), 10) + c.decimals()), nil
}

// UnmarshalJSON reads what MarshalJSON writes.
func (c *Coins) UnmarshalJSON(data []byte) error {
	whole, fraction, _ := strings.Cut(string(data), ".")
	millionths, err := strconv.ParseInt(whole+(fraction + "000000")[:6], 10, 64)
	*c = Coins(millionths)
	return err
}
