package slots

// Way is one path across the grid that wins.
type Way struct {
	Symbol SymbolID
	Rows   []int // one for each reel of the run
	Win    Coins
}

// WinningWays returns how many ways win on a board.
func (b Board) WinningWays() (ways int) {
	for _, score := range b.Winners() {
		ways += score.Ways
	}
	return ways
}

// WinningWay returns one of them, counting from 0 and from the largest win. It
// lists none of the others, since there may be millions.
func (b Board) WinningWay(number int) Way {
	for _, score := range b.Winners() {
		if number < score.Ways {
			return b.wayOf(score, number)
		}
		number -= score.Ways
	}
	return Way{}
}

// wayOf reads a number as one digit for each reel, in the base of its count.
func (b Board) wayOf(score Score, number int) Way {
	way := Way{Symbol: score.Symbol, Rows: make([]int, score.Run), Win: score.Win / Coins(score.PaidWays)}
	for reel := score.Run - 1; reel >= 0; reel-- {
		var rows []int
		for row := range b.Grid[reel] {
			if b.Uses(score, Cell{row, reel}) {
				rows = append(rows, row)
			}
		}
		way.Rows[reel] = rows[number%len(rows)]
		way.Win *= Coins(b.MultiplierAt(Cell{way.Rows[reel], reel}))
		number /= len(rows)
	}
	return way
}
