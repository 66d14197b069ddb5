package analysis

import "dicetui/internal/slots"

// The means of a cascading spin come from a trie of the sequences that reach a reel. The
// head makes the first, and each reel of the tail makes the next from the last.

// sequence is a node of such a trie: a winning grid, after those of its parents.
type sequence struct {
	reaching slots.SymbolSet // its winners that run as far as the reel
	ways     []float64       // for each of those, its mean paid ways, counting 0 in other spins
	endings  [][]float64     // by counter, the chance that no more grids win, with each number so far
	next     []*sequence
}

// counter counts a scatter on the last grid.
type counter struct {
	symbol   slots.SymbolID
	hasNeeds bool // it leaves out the spins that have none on a reel that the feature needs
}

// meansScan adds up the means of one kind of spin.
type meansScan struct {
	*cascades
	spinMeans
	counters []counter
}

func (c *cascades) means() (means *spinMeans, ok bool) {
	s, budget := &meansScan{cascades: c}, c.workLeft
	for id := range c.counted.All() {
		if c.Symbols[id].Scatter {
			s.counters = append(s.counters, counter{symbol: id})
		}
	}
	if c.FreeSpins != nil && len(c.FreeSpins.NeedsReels) > 0 {
		s.counters = append(s.counters, counter{c.FreeSpins.Scatter, true})
	}
	root := s.scanHead()
	for reel := c.head; reel < c.Reels; reel++ {
		next := s.newSequence(0)
		s.pass(reel, 0, root, next, c.paths[reel])
		root = next
	}
	s.finish(0, root)
	s.work = budget - c.workLeft
	return new(s.spinMeans), c.workLeft >= 0 // a copy, which lets the windows go
}

func (s *meansScan) newSequence(reaching slots.SymbolSet) *sequence {
	const work = 300 // to bound their memory
	s.spend(work)
	return &sequence{reaching: reaching, ways: make([]float64, reaching.Len()), endings: make([][]float64, len(s.counters))}
}

// after returns the node for one more grid.
func (s *meansScan) after(parent *sequence, reaching slots.SymbolSet) *sequence {
	for _, next := range parent.next {
		if next.reaching == reaching {
			return next
		}
	}
	parent.next = append(parent.next, s.newSequence(reaching))
	return parent.next[len(parent.next)-1]
}

func (s *meansScan) scanHead() (root *sequence) {
	var nodes [slots.MaxCascades + 1]*sequence // by the grids that have won
	var counted [slots.MaxReels][]float64      // reused by every ending
	nodes[0] = s.newSequence(0)
	head := &headScan{cascades: s.cascades}
	head.won = func(running *runs) {
		grid, winners := len(head.winners)-1, head.winners[len(head.winners)-1]
		node := s.after(nodes[grid], winners&running[s.head])
		nodes[grid+1] = node
		chance := 1.0
		for _, paths := range head.reels[:s.head] {
			chance *= chanceOf(paths)
		}
		s.grid(grid).winChance += chance
		for id := range winners.All() {
			ways, run := chance, 0
			for ; run < s.head && running[run+1].Has(id); run++ {
				ways *= s.meanWeight(run, head.reels[run], id) / chanceOf(head.reels[run])
			}
			s.goOn(grid, node, id, run, ways)
		}
	}
	head.ended = func() {
		node := nodes[len(head.winners)]
		for i, counter := range s.counters {
			before := []float64{1}
			for reel, paths := range head.reels[:s.head] {
				counted[reel] = s.count(counted[reel][:0], before, counter, reel, paths)
				before = counted[reel]
			}
			node.endings[i] = addTo(node.endings[i], before)
		}
	}
	head.scan()
	return nodes[0]
}

// goOn takes some ways of a symbol on to the next reel or, if its run has ended, pays them.
func (s *meansScan) goOn(grid int, node *sequence, id slots.SymbolID, run int, ways float64) {
	if node.reaching.Has(id) {
		node.ways[node.reaching.Place(id)] += ways
	} else {
		s.grid(grid).wins[id][run] += ways * s.payPerWay(id, run)
	}
}

// pass takes a part of a trie over a reel, which stands in some paths after those grids.
func (s *meansScan) pass(reel, grids int, from, to *sequence, paths []path) {
	for i, counter := range s.counters {
		to.endings[i] = s.count(to.endings[i], from.endings[i], counter, reel, paths)
	}
	for _, next := range from.next {
		for showing, group := range s.groups(paths, next.reaching) {
			node := s.after(to, showing)
			for id := range next.reaching.All() {
				weight := chanceOf(group)
				if showing.Has(id) {
					weight = s.meanWeight(reel, group, id)
				}
				s.goOn(grids, node, id, reel, next.ways[next.reaching.Place(id)]*weight)
			}
			used := len(s.scratch)
			s.pass(reel, grids+1, next, node, s.tumbleAll(reel, group, showing))
			s.scratch = s.scratch[:used]
		}
	}
}

// finish pays the ways that ran through every reel, and takes the scatters' counts.
func (s *meansScan) finish(grids int, node *sequence) {
	for i, counter := range s.counters {
		if !counter.hasNeeds {
			s.showing[counter.symbol] = addTo(s.showing[counter.symbol], node.endings[i])
		}
		if feature := s.FreeSpins; feature != nil && counter.symbol == feature.Scatter && counter.hasNeeds == (len(feature.NeedsReels) > 0) {
			s.grid(grids).endings = addTo(s.grid(grids).endings, node.endings[i])
		}
	}
	for _, next := range node.next {
		for id := range next.reaching.All() {
			s.grid(grids).wins[id][s.Reels] += next.ways[next.reaching.Place(id)] * s.payPerWay(id, s.Reels)
		}
		s.finish(grids+1, next)
	}
}

func chanceOf(paths []path) (chance float64) {
	for _, p := range paths {
		chance += p.chance
	}
	return chance
}

// meanWeight returns what a reel weighs for a symbol, counting 0 on its other paths.
func (s *meansScan) meanWeight(reel int, paths []path, id slots.SymbolID) (mean float64) {
	for _, p := range paths {
		for multiplier, drawn := range s.draws(reel, int(p.wilds)) {
			mean += p.chance * drawn * float64(s.weight(id, int(p.counts[id]), int(p.wilds), multiplier))
		}
	}
	return mean
}

// count adds to a sum the chances of a scatter's numbers, from those before a reel.
func (s *meansScan) count(sum, before []float64, counter counter, reel int, paths []path) []float64 {
	if len(before) == 0 {
		return sum
	}
	var own [slots.MaxRows + 1]float64
	for _, p := range paths {
		own[p.counts[counter.symbol]] += p.chance
	}
	if counter.hasNeeds && s.FreeSpins.Needs(reel) {
		own[0] = 0
	}
	for showing, chance := range own {
		for earlier := 0; earlier < len(before) && chance > 0; earlier++ {
			sum = addAt(sum, earlier+showing, before[earlier]*chance)
		}
	}
	return sum
}
