package tune

import (
	"math"

	"dicetui/internal/slots"
)

// Figure is one of the figures that a game is tuned to.
type Figure int

// The figures.
const (
	Return    Figure = iota // in bets
	HitRate                 // of the paid spin
	Trigger                 // the chance that free spins start
	Deviation               // in bets
)

// Figures has a value for each Figure.
type Figures [Deviation + 1]float64

func (f Figures) times(factors Figures) Figures {
	for i := range f {
		f[i] *= factors[i]
	}
	return f
}

// over returns the factors that take others to f.
func (f Figures) over(others Figures) Figures {
	factors := Figures{1, 1, 1, 1}
	for i := range f {
		if f[i] > 0 && others[i] > 0 {
			factors[i] = f[i] / others[i]
		}
	}
	return factors
}

// Brief is what a game is tuned to.
type Brief struct {
	Targets Figures          // 0 for a figure that is to stay about as it is
	Keep    []slots.SymbolID // these keep their counts and stacks
}

// tolerances says how near each figure has to come.
var tolerances = [len(Figures{})]struct {
	ofTarget, ofOld float64 // if it has a target, and if it has none
	isRelative      bool
	stride          float64 // about what one edit moves it by, which weighs it against the others
}{
	Return:    {0.0001, 0.0001, false, 0.003},
	HitRate:   {0.001, 0.005, false, 0.002},
	Trigger:   {0.01, 0.02, true, 0.01},
	Deviation: {0.02, 0.15, true, 0.02},
}

// goal is the range that a figure has to end in.
type goal struct {
	low, high, stride float64
	isRelative        bool
	toll              float64 // adds to the distance whenever it is missed
}

type goals [len(Figures{})]goal

func goalsOf(targets, old Figures) (all goals) {
	for i, tolerance := range tolerances {
		aim, within := targets[i], tolerance.ofTarget
		if aim == 0 {
			aim, within = old[i], tolerance.ofOld
		}
		all[i] = goal{aim - within, aim + within, tolerance.stride, false, 0}
		if tolerance.isRelative { // this holds both for a chance and for "1 in so many"
			all[i] = goal{aim / (1 + within), aim * (1 + within), tolerance.stride, true, 0}
		}
	}
	return all
}

// withReturnLast is for cascades. There the edits that move the other figures throw the return
// far off, and those on the last reels can mend it by itself.
func (g goals) withReturnLast() goals {
	for i := range g {
		g[i].toll = 1
	}
	g[Return].toll, g[Return].stride = 0, 0.015
	return g
}

func (g *goals) missed(figures Figures) (missed []Figure) {
	for i, goal := range g {
		if figures[i] < goal.low || figures[i] > goal.high {
			missed = append(missed, Figure(i))
		}
	}
	return missed
}

// strides returns how many a figure lies outside its range.
func (g goal) strides(figure float64) float64 {
	const tiny = 1e-15 // for a figure of 0
	edge := min(max(figure, g.low), g.high)
	if g.isRelative && figure != edge {
		return math.Abs(math.Log((figure+tiny)/(edge+tiny))) / g.stride
	}
	return math.Abs(figure-edge) / g.stride
}

// distance adds up the squares of the figures' strides.
//
// Far out it grows in a line instead. So a target that is out of reach pulls equally hard
// however far off it is, and a bolder one leads as far as a more modest one.
func (g *goals) distance(figures Figures) (sum float64) {
	const far = 55
	for i, goal := range g {
		strides := goal.strides(figures[i])
		if near := min(strides, far); near > 0 {
			sum += near*(2*strides-near) + goal.toll
		}
	}
	return sum
}

// giveUpFarthest widens the range of the figure that is farthest from it, to take that in.
func (g *goals) giveUpFarthest(figures Figures) {
	farthest := 0
	for i, goal := range g {
		if goal.strides(figures[i]) > g[farthest].strides(figures[farthest]) {
			farthest = i
		}
	}
	goal, reached := &g[farthest], figures[farthest]
	room := min(0.03*reached, max(goal.low-reached, reached-goal.high, 0)) // for the others to move in
	goal.low, goal.high = min(goal.low, reached-room), max(goal.high, reached+room)
}

// isNearer compares two distances. Many edits tie but for rounding, which differs by
// machine, so that must not choose between them.
func isNearer(distance, than float64) bool { return distance < than-1e-9*(1+distance) }
