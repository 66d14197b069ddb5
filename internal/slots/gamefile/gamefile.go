// Package gamefile reads games from TOML files, and their strips from CSV.
package gamefile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"dicetui/internal/slots"
	"dicetui/internal/text"
)

// gameFile is a game as it is written. A key that TOML lets hold values of
// several types is a union, which its reader takes apart.
type gameFile struct {
	Name      string
	Rows      union
	Bet       *float64
	Cap       *float64
	Cascades  *cascadesTable
	Reels     union
	Symbols   []symbolTable   `toml:"symbol"`
	FreeSpins *freeSpinsTable `toml:"free_spins"`
}

type symbolTable struct {
	Name, Glyph   string
	Pays          map[string]float64
	Wild, Scatter bool
	Except        []string
	Multiplier    union
}

// union is a TOML value of any type, or nil if its key is absent.
type union = any

const (
	symbolTables keyPath = "symbol"
	featureTable keyPath = "free_spins"
)

// gameReader checks a game file, and builds the game.
type gameReader struct {
	document
	readFile func(path string) ([]byte, error)
	game     slots.Game
	symbols  slots.Vocabulary
}

// Parse reads the text of a game file.
func Parse(file string, data []byte) (*slots.Game, error) { return parse(file, data, readFile) }

func parse(name string, data []byte, readFile func(path string) ([]byte, error)) (_ *slots.Game, err error) {
	defer catch(&err)
	r := &gameReader{document: document{name, data}, readFile: readFile}
	var file gameFile
	r.decode(&file)
	r.readRows(file.Rows)
	r.readSettings(file.Name, file.Bet)
	r.readCap(file.Cap)
	r.declareSymbols(file.Symbols)
	r.readReels(file.Reels)
	r.fitRows(file.Rows)
	r.describeSymbols(file.Symbols)
	r.game.Ladder = r.readLadder(cascadesKey, file.Cascades)
	r.readFreeSpins(file.FreeSpins)
	r.checkWinLimits()
	return &r.game, nil
}

// Inside the package a reader that finds a fault panics with a *FileError, which
// catch turns into a result.
func catch(err *error) {
	switch thrown := recover().(type) {
	case nil:
	case *FileError:
		*err = thrown
	default:
		panic(thrown)
	}
}

func (r *gameReader) readSettings(name string, bet *float64) {
	switch {
	case bet == nil:
		r.fail("", "bet is missing; add a line such as bet = 25 at the top")
	case *bet == 0:
		r.fail("bet", "the bet must be above 0")
	}
	r.game.Name = text.Clean(cmp.Or(strings.TrimSpace(name), strings.TrimSuffix(filepath.Base(r.file), ".toml")))
	coins, err := slots.CoinsOf(*bet)
	if err != nil {
		r.fail("bet", "the bet %w", err)
	}
	r.game.Bet = coins
}

func (r *gameReader) readCap(bets *float64) {
	const mostCoins = 9e12
	switch {
	case bets == nil:
	case *bets < 1 || *bets != math.Floor(*bets):
		r.fail("cap", "the cap is a whole number of bets, 1 or more, not %s; leave it out for no cap", text.Number(*bets))
	case *bets*r.game.Bet.Float() > mostCoins:
		r.fail("cap", "the cap is too large: a round's win is limited to 9 trillion coins")
	default:
		r.game.Cap = int64(*bets)
	}
}

func (r *gameReader) declareSymbols(tables []symbolTable) {
	if len(tables) == 0 {
		r.fail("", "the game has no symbols; declare each in a [[symbol]] table")
	}
	for id, table := range tables {
		symbol := slots.Symbol{Name: strings.TrimSpace(table.Name), Glyph: strings.TrimSpace(table.Glyph), Wild: table.Wild, Scatter: table.Scatter}
		r.checkSymbol(symbolTables.item(id), symbol)
		r.game.Symbols = append(r.game.Symbols, symbol)
		r.symbols = r.game.Vocabulary()
	}
}

// checkSymbol checks a symbol against those before it.
func (r *gameReader) checkSymbol(path keyPath, symbol slots.Symbol) {
	wild, hasWild := r.game.Wild()
	switch {
	case len(r.game.Symbols) == slots.MaxSymbols:
		r.fail(path.key("name"), "a game is limited to %d symbols", slots.MaxSymbols)
	case slots.Fold(symbol.Name) == "":
		r.fail(path.key("name"), "this symbol has no name")
	case text.Clean(symbol.Name) != symbol.Name:
		r.fail(path.key("name"), "the name %q has a control character", symbol.Name)
	case text.Clean(symbol.Glyph) != symbol.Glyph:
		r.fail(path.key("glyph"), "the glyph %q has a control character", symbol.Glyph)
	case r.symbols.Knows(symbol.Name):
		r.fail(path.key("name"), "duplicate symbol %q; names and glyphs must differ by more than letter case", symbol.Name)
	case symbol.Glyph != "" && r.symbols.Knows(symbol.Glyph):
		r.fail(path.key("glyph"), "duplicate glyph %q; an earlier symbol has it", symbol.Glyph)
	case symbol.Wild && symbol.Scatter:
		r.fail(path.key("scatter"), "%q cannot be both a wild and a scatter", symbol.Name)
	case symbol.Wild && hasWild:
		r.fail(path.key("wild"), "a game has at most one wild, and %q is one already", r.game.Symbols[wild].Name)
	}
}

func (r *gameReader) readReels(reels union) {
	strips := r.readStrips("reels", reels)
	r.game.Strips = strips
	r.game.Reels = len(strips)
	r.game.WildReels = r.wildReels(strips)
}

func (r *gameReader) wildReels(strips []slots.Strip) (hasWild []bool) {
	wild, _ := r.game.Wild()
	for _, strip := range strips {
		hasWild = append(hasWild, slices.Contains(strip, wild))
	}
	return hasWild
}

func (r *gameReader) readStrips(path keyPath, reels union) []slots.Strip {
	switch reels := reels.(type) {
	case nil:
		r.fail("", `reels is missing; add the strips, or a line such as reels = "strips.csv", at the top`)
	case string:
		if reels != "" {
			return r.readCSVStrips(path, reels)
		}
	case []union:
		return r.readInlineStrips(path, reels)
	}
	r.check(path, errWrongReels)
	return nil
}

var errWrongReels = errors.New("reels must be " + keyTypes["reels"])

func (r *gameReader) readInlineStrips(path keyPath, reels []union) []slots.Strip {
	strips := make([]slots.Strip, len(reels))
	for reel := range min(len(reels), slots.MaxReels) {
		switch written := reels[reel].(type) {
		case []union:
			strips[reel] = r.readStops(path.item(reel), reel, written)
		case map[string]union:
			strips[reel] = r.game.LayOut(r.readStacks(path.item(reel), reel, written), r.tallest(reel))
		default:
			r.check(path.item(reel), errWrongReels)
		}
	}
	r.check(path, checkReelCount(len(strips)))
	return strips
}

func (r *gameReader) readStops(path keyPath, reel int, names []union) (strip slots.Strip) {
	r.check(path, checkStopCount(reel, len(names)))
	for stop, name := range names {
		id, err := r.findSymbol(name)
		if err != nil {
			r.fail(path.item(stop), "reel %d, stop %d: %w", reel+1, stop+1, err)
		}
		strip = append(strip, id)
	}
	return strip
}

// readStacks reads a reel's table of counts.
func (r *gameReader) readStacks(path keyPath, reel int, counts map[string]union) (stacks []slots.Stack) {
	written := map[slots.SymbolID]string{}
	stops := 0
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		id, err := r.symbols.Find(name)
		if err != nil {
			r.fail(path.key(name), "reel %d: %w", reel+1, err)
		}
		if other, twice := written[id]; twice {
			r.fail(path.key(name), "reel %d counts one symbol twice, as %q and as %q", reel+1, other, name)
		}
		written[id] = name
		heights, err := stackHeights(counts[name])
		if err != nil {
			r.fail(path.key(name), "reel %d, %s: %w", reel+1, r.game.Symbols[id].Name, err)
		}
		for _, height := range heights {
			stacks = append(stacks, slots.Stack{Symbol: id, Height: height})
			stops += height
		}
	}
	r.check(path, checkStopCount(reel, stops))
	return stacks
}

// stackHeights reads a count, which is so many stacks of one, or a list of stacks.
func stackHeights(count union) (heights []int, err error) {
	const tooMany = slots.MaxStops + 1 // for the reel to be refused, without filling the memory
	switch count := count.(type) {
	case int64:
		if count < 0 {
			return nil, fmt.Errorf("a count is 0 or more, not %d", count)
		}
		return slices.Repeat([]int{1}, int(min(count, tooMany))), nil
	case []union:
		for _, item := range count {
			height, isWhole := item.(int64)
			if !isWhole {
				return nil, errWrongCount
			}
			if height < 1 {
				return nil, fmt.Errorf("a stack is a whole number of stops, 1 or more, not %d", height)
			}
			heights = append(heights, int(min(height, tooMany)))
		}
		return heights, nil
	}
	return nil, errWrongCount
}

var errWrongCount = errors.New("a count is a whole number such as 7, or a list of stacks such as [3, 2]")

func (r *gameReader) findSymbol(name union) (slots.SymbolID, error) {
	switch name := name.(type) {
	case string:
		return r.symbols.Find(name)
	case int64, float64, bool:
		return 0, errBareName(fmt.Sprint(name))
	}
	return 0, errors.New("expected the name of a symbol, in quotes")
}

func (r *gameReader) readCSVStrips(key keyPath, file string) []slots.Strip {
	if !filepath.IsAbs(file) {
		file = filepath.Join(filepath.Dir(r.file), file)
	}
	data, err := r.readFile(file)
	if err != nil {
		r.fail(key, "cannot read the strips in %s: %w", file, err)
	}
	return parseStrips(file, data, r.symbols)
}

func checkReelCount(reels int) error {
	if reels < slots.MinReels || reels > slots.MaxReels {
		return fmt.Errorf("a game has %d to %d reels, not %d", slots.MinReels, slots.MaxReels, reels)
	}
	return nil
}

func checkStopCount(reel, stops int) error {
	switch {
	case stops == 0:
		return fmt.Errorf("reel %d is empty", reel+1)
	case stops > slots.MaxStops:
		return fmt.Errorf("reel %d is too long: a reel is limited to %s stops", reel+1, text.Grouped(slots.MaxStops))
	}
	return nil
}

// describeSymbols reads what depends on the reels, or on the other symbols.
func (r *gameReader) describeSymbols(tables []symbolTable) {
	for id, table := range tables {
		symbol := &r.game.Symbols[id]
		path := symbolTables.item(id)
		for _, key := range slices.Sorted(maps.Keys(table.Pays)) {
			r.check(path.key("pays").key(key), r.addPay(symbol, key, table.Pays[key]))
		}
		r.check(path.key("except"), r.addExceptions(symbol, table.Except))
		if table.Multiplier == nil {
			continue
		}
		if !symbol.Wild {
			r.fail(path.key("multiplier"), "only a wild has a multiplier, and %q is not one; add wild = true", symbol.Name)
		}
		r.game.WildMultipliers = r.readWildMultipliers(path.key("multiplier"), table.Multiplier)
	}
}

func (r *gameReader) addPay(symbol *slots.Symbol, key string, amount float64) error {
	what, most := "run", r.game.Reels
	if symbol.Scatter {
		what, most = "number of scatters", r.game.MostCells()
	}
	length, isValid := numberedKey(key, most)
	if !isValid {
		return fmt.Errorf("%s pays for %q, which is not a %s from 1 to %d", symbol.Name, key, what, most)
	}
	pay, err := slots.CoinsOf(amount)
	if err != nil {
		return fmt.Errorf("%s pays %s for %d, and a pay %w", symbol.Name, text.Number(amount), length, err)
	}
	symbol.Pays = withEntry(symbol.Pays, length, pay)
	return nil
}

// numberedKey reads a key from 1 to most. It takes one spelling of each number,
// so that no entry can replace another.
func numberedKey(key string, most int) (n int, isValid bool) {
	n, err := strconv.Atoi(key)
	return n, err == nil && 1 <= n && n <= most && key == strconv.Itoa(n)
}

// readWhole reads a whole number, which an error calls what.
func (r *gameReader) readWhole(path keyPath, value union, what string, least, most int) int {
	rule := fmt.Sprintf("%s is a whole number from %d to %s", what, least, text.Grouped(most))
	var number float64
	switch value := value.(type) {
	case int64:
		number = float64(value)
	case float64:
		number = value
	case string:
		r.fail(path, "%s, without quotes", rule)
	default:
		r.fail(path, "%s", rule)
	}
	if number != math.Floor(number) || number < float64(least) || number > float64(most) {
		r.fail(path, "%s, not %s", rule, text.Number(number))
	}
	return int(number)
}

// withEntry sets an entry of a list, which grows to hold it.
func withEntry[Entry any](list []Entry, place int, entry Entry) []Entry {
	list = append(list, make([]Entry, max(place+1-len(list), 0))...)
	list[place] = entry
	return list
}

func (r *gameReader) addExceptions(symbol *slots.Symbol, names []string) error {
	if len(names) > 0 && !symbol.Wild {
		return fmt.Errorf("only a wild has except, and %q is not one; add wild = true", symbol.Name)
	}
	for _, name := range names {
		id, err := r.symbols.Find(name)
		if err != nil {
			return fmt.Errorf("except: %w", err)
		}
		symbol.Except = append(symbol.Except, id)
	}
	return nil
}

// checkWinLimits refuses a game in which a spin's win could overflow.
func (r *gameReader) checkWinLimits() {
	for _, kind := range r.game.Kinds() {
		wild, _ := r.game.Wild()
		multiplierPath := symbolTables.item(int(wild)).key("multiplier")
		multiplier := 1
		if kind == slots.Free {
			multiplierPath = featureTable.key("wild_multiplier")
			multiplier = slices.Max(append([]int{1}, r.game.FreeSpins.Multipliers...))
		}
		if ladder := r.game.LadderIn(kind); ladder != nil {
			multiplier *= max(slices.Max(ladder.Multipliers), ladder.At(slots.MaxCascades-1))
		}
		paidWays := 1.0 // of a grid full of wilds
		for reel := range r.game.Reels {
			paidWays *= float64(r.tallest(reel) * slices.Max(r.game.WildsIn(kind).Choices(reel)))
		}
		if paidWays > slots.MaxPaidWays {
			r.fail(multiplierPath, "the multipliers are too large: a grid of wilds is limited to paying as 4 billion ways")
		}
		var mostWon float64 // if every symbol won its best pay in all those ways
		for id, symbol := range r.game.Symbols {
			ways := paidWays
			if symbol.Scatter {
				ways = 1
			}
			mostWon += float64(slices.Max(append([]slots.Coins{0}, symbol.Pays...))) * ways * float64(multiplier)
			if mostWon >= math.MaxInt64 {
				r.fail(symbolTables.item(id).key("pays"), "the pays are too large: a %s's win is limited to 9 trillion coins", kind)
			}
		}
	}
}
