package analysis

import (
	"encoding/binary"

	"dicetui/internal/random"
	"dicetui/internal/slots"
)

// The distribution of a cascading spin comes from merging spins reel by reel, as without
// cascades, taking each symbol on each grid as a symbol of its own.

// partialCascade is what the reels that have stopped mean for the win. Its lists are in
// strings, so that it can be a key however many grids there are.
type partialCascade struct {
	open     string // a grid and a symbol, in a byte each, for all that later reels can still make pay
	amounts  string // for each of those, in four bytes, as in partialSpin
	scatters int8
	won      slots.Coins
}

// cascadeLanding is one way for a reel to tumble under some open symbols.
type cascadeLanding struct {
	weights  string // for each of them, in two bytes
	scatters int8
}

// The work of following one landing, in that of looking at a path.
const landingWork = 50

// outcomes returns the chance of every win, jointly with the award.
func (c *cascades) outcomes() (all []outcome, ok bool) {
	var spins random.Weighted[partialCascade]
	head := &headScan{cascades: c}
	head.ended = func() {
		alike := random.Weighted[partialCascade]{Items: []partialCascade{c.beforeCascade(head.winners)}, Chances: []float64{1}}
		for reel := range c.head - 1 {
			var next random.Weighted[partialCascade]
			c.stopAll(&next, alike, reel, head.reels[reel])
			alike = next
		}
		c.stopAll(&spins, alike, c.head-1, head.reels[c.head-1])
	}
	head.scan()
	for reel := c.head; reel < c.Reels; reel++ {
		var next random.Weighted[partialCascade]
		c.stopAll(&next, spins, reel, c.paths[reel])
		spins = next
	}
	if c.workLeft < 0 {
		return nil, false
	}
	for i, spin := range spins.Items {
		all = append(all, c.outcomeOf(spin.won, spin.scatters, spins.Chances[i]))
	}
	return all, true
}

// beforeCascade opens the winners of each grid, and the scatters on the grid after those.
func (c *cascades) beforeCascade(winners []slots.SymbolSet) partialCascade {
	var open, amounts []byte
	for grid, symbols := range winners {
		for id := range symbols.All() {
			open, amounts = append(open, byte(grid), byte(id)), binary.LittleEndian.AppendUint32(amounts, 1)
		}
	}
	for id := range c.scatters.All() {
		open, amounts = append(open, slots.MaxCascades, byte(id)), binary.LittleEndian.AppendUint32(amounts, 0)
	}
	return partialCascade{open: string(open), amounts: string(amounts)}
}

// stopAll moves some spins on by a reel that starts in one of some paths, and adds them to next.
func (c *cascades) stopAll(next *random.Weighted[partialCascade], spins random.Weighted[partialCascade], reel int, paths []path) {
	landings := map[string]random.Weighted[cascadeLanding]{}
	for i, spin := range spins.Items {
		found, known := landings[spin.open]
		if !known {
			found = c.landingsOf(spin.open, reel, paths)
			landings[spin.open] = found
		}
		if len(next.Items) > maxMergedStates {
			c.workLeft = -1
		}
		if !c.spend(landingWork * len(found.Items)) {
			return
		}
		for j, landed := range found.Items {
			next.Add(c.stop(spin, reel, landed), spins.Chances[i]*found.Chances[j])
		}
	}
}

func (c *cascades) landingsOf(open string, reel int, paths []path) (found random.Weighted[cascadeLanding]) {
	c.spend(landingWork / 2 * len(paths))
	var weights []byte
	for _, p := range paths {
		for multiplier, drawn := range c.draws(reel, 1) { // a wild may yet fall in
			weights = weights[:0]
			now := p.start
			var winners slots.SymbolSet
			for i := 0; i < len(open); i += 2 {
				id := slots.SymbolID(open[i+1])
				weights = binary.LittleEndian.AppendUint16(weights, uint16(c.weight(id, int(now.counts[id]), int(now.wilds), multiplier)))
				if winners |= slots.SetOf(id); i+2 == len(open) || open[i+2] != open[i] {
					now, winners = c.tumbled(reel, now, winners&^c.scatters), 0
				}
			}
			landed := cascadeLanding{weights: string(weights)}
			if c.FreeSpins != nil {
				landed.scatters = int8(now.counts[c.FreeSpins.Scatter])
			}
			found.Add(landed, p.chance*drawn)
		}
	}
	return found
}

// stop moves a spin on by one reel. After the last, nothing is open.
func (c *cascades) stop(spin partialCascade, reel int, landed cascadeLanding) partialCascade {
	if c.FreeSpins != nil {
		spin.scatters = c.addScatters(spin.scatters, reel, landed.scatters)
	}
	open, amounts := make([]byte, 0, 32), make([]byte, 0, 64)
	for i := range len(spin.open) / 2 {
		grid, id := spin.open[2*i], slots.SymbolID(spin.open[2*i+1])
		amount := binary.LittleEndian.Uint32([]byte(spin.amounts[4*i : 4*i+4]))
		amount, won, isOpen := c.advance(id, amount, reel, binary.LittleEndian.Uint16([]byte(landed.weights[2*i:2*i+2])))
		switch {
		case isOpen:
			open, amounts = append(open, grid, byte(id)), binary.LittleEndian.AppendUint32(amounts, amount)
		case c.scatters.Has(id):
			spin.won = spin.won.Plus(won)
		default:
			spin.won = spin.won.Plus(won.Times(c.LadderIn(c.kind).At(int(grid))))
		}
	}
	spin.open, spin.amounts = string(open), string(amounts)
	return spin
}
