package odds

import (
	"math"
	"slices"

	"dicetui/internal/engine"
	"dicetui/internal/parser"
	"dicetui/internal/random"
)

// kind is a number of independent, identical things that keep and drop rank:
// dice, or the totals of sub-rolls.
type kind struct {
	count    int
	values   dist
	scores   []float64 // what each of the values adds if it is kept
	distinct bool      // rather than independent, they are a fair deal of different values
	weight   int       // multiplies the scores: see digits
}

func newKind(count int, values dist, modifiers parser.Modifiers) kind {
	k := kind{count: count, values: values, scores: make([]float64, len(values)), weight: 1}
	for i, outcome := range values {
		k.scores[i] = score(modifiers, outcome.Value)
	}
	return k
}

// hand is one way for a pool to be made up, and its chance.
type hand struct {
	kinds  []kind
	chance float64
}

func (h hand) size() (size int) {
	for _, k := range h.kinds {
		size += k.count
	}
	return size
}

// hands returns the ways for the pool to be made up. Each extra roll of an
// explosion is a die of its own, so a pool that spreads has a hand for each
// number of explosions.
func (p *pool) hands() []hand {
	if !p.spreads() {
		dice := newKind(p.count, p.die(), p.modifiers)
		dice.distinct = p.isDeal()
		return []hand{{[]kind{dice}, 1}}
	}
	links := p.links()
	var kinds [len(links)]kind
	for i, link := range links {
		kinds[i] = newKind(0, p.rerolled(link).normalised(), p.modifiers)
	}
	var spreads random.Weighted[linkCounts]
	p.eachSpread(links, func(counts linkCounts, chance float64) {
		for first, extra := range [...]int{firstExplodes: extraExplodes, firstStops: extraStops} {
			if slices.Equal(kinds[first].values, kinds[extra].values) {
				counts[first], counts[extra] = counts[first]+counts[extra], 0
			}
		}
		spreads.Add(counts, chance)
	})
	hands := make([]hand, len(spreads.Items))
	for i, counts := range spreads.Items {
		hands[i] = hand{counted(kinds[:], counts[:]), spreads.Chances[i]}
	}
	return hands
}

func counted(kinds []kind, counts []int) (present []kind) {
	for i, k := range kinds {
		if k.count = counts[i]; k.count > 0 {
			present = append(present, k)
		}
	}
	return present
}

// linkCounts is a number of rolls for each of the links.
type linkCounts [len(links{})]int

// eachSpread visits how many rolls of each link a pool can have. The number of
// chains is binomial, and their further explosions are negative binomial.
func (p *pool) eachSpread(l links, visit func(counts linkCounts, chance float64)) {
	again, cutoff := l[extraExplodes].mass(), p.cutoff/float64(p.count)
	if math.Pow(again, engine.MaxExtraRolls) > cutoff || math.Pow(1-again, float64(p.count)) < tiny {
		p.giveUp() // the limit on extra rolls would matter, or the chances would underflow
	}
	for chains, chance := range binomials(nil, p.count, l[firstExplodes].mass(), l[firstStops].mass()) {
		if chains > 0 && len(l[firstExplodes]) == 0 || chains < p.count && len(l[firstStops]) == 0 {
			continue
		}
		chance *= math.Pow(l[extraStops].mass(), float64(chains))
		for more := 0; ; more++ {
			p.spend(10 * outcomeCost)
			visit(linkCounts{chains, p.count - chains, more, chains}, chance)
			ratio := again * float64(chains+more) / float64(more+1)
			if ratio == 0 {
				break
			}
			if chance *= ratio; ratio < 1 && chance/(1-ratio) < cutoff {
				p.truncated = true
				break
			}
		}
	}
}

// binomials fills chances with that of each number of hits in n trials, from
// the weights of a hit and a miss. It works outwards from the likeliest number,
// so that nothing overflows.
func binomials(chances []float64, n int, hit, miss float64) []float64 {
	chances = slices.Grow(chances[:0], n+1)[:n+1]
	likeliest := min(int(float64(n+1)*hit/(hit+miss)), n)
	chances[likeliest] = 1
	sum := 1.0
	for k := likeliest + 1; k <= n; k++ {
		chances[k] = chances[k-1] * hit * float64(n-k+1) / (miss * float64(k))
		sum += chances[k]
	}
	for k := likeliest - 1; k >= 0; k-- {
		chances[k] = chances[k+1] * miss * float64(k+1) / (hit * float64(n-k))
		sum += chances[k]
	}
	for k := range chances {
		chances[k] /= sum
	}
	return chances
}
