package random

// Weighted adds up the chances of equal items. Unlike a map, it keeps them in
// order, so that sums come out the same to the last digit on every run.
type Weighted[Item comparable] struct {
	Items   []Item
	Chances []float64
	places  map[Item]int
}

// Add adds to the chance of an item, and returns its place.
func (w *Weighted[Item]) Add(item Item, chance float64) int {
	if place, known := w.places[item]; known {
		w.Chances[place] += chance
		return place
	}
	if w.places == nil {
		w.places = map[Item]int{}
	}
	w.places[item] = len(w.Items)
	w.Items, w.Chances = append(w.Items, item), append(w.Chances, chance)
	return len(w.Items) - 1
}
