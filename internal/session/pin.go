package session

import (
	"cmp"
	"encoding/json"
	"slices"

	"dicetui/internal/history"
)

// Pin is the results that stay in view, oldest first, each as its lines. It is never changed in place.
type Pin [][]StandingLine

// MostPinnedLines keeps a result quick to look up again.
const MostPinnedLines = 100

// StandingLine is a line, whichever of its versions stands.
type StandingLine struct {
	First history.LineKey // before any reroll, or else 0 until that is known
	Key   history.LineKey // of the version that has the rolls
	Rolls []history.Roll
}

const pinSetting = "pin"

// StoredPin returns the pin of the last run, which has no rolls until AsItStands finds them.
func StoredPin(past *history.History) (pin Pin) {
	var results [][]history.LineKey
	_ = json.Unmarshal([]byte(past.Setting(pinSetting)), &results) // without one, nothing is pinned
	for _, keys := range results {
		lines := make([]StandingLine, len(keys))
		for i, key := range keys {
			lines[i].First = key
		}
		pin = append(pin, lines)
	}
	return pin
}

// Keys returns all that is stored of a pin.
func (p Pin) Keys() string {
	results := make([][]history.LineKey, len(p))
	for i, lines := range p {
		for _, line := range lines {
			results[i] = append(results[i], cmp.Or(line.First, line.Key))
		}
	}
	keys, _ := json.Marshal(results) // they are only numbers
	return string(keys)
}

// Store keeps the pin for the next run.
func (p Pin) Store(past *history.History) { past.SetSetting(pinSetting, p.Keys()) }

// Has reports whether a line is pinned.
func (p Pin) Has(key history.LineKey) bool {
	return slices.ContainsFunc(slices.Concat(p...), func(line StandingLine) bool { return line.Key == key })
}

// AsItStands returns the pin with the standing version of each line, and without those that are
// undone or removed. Those that joined a result go with it.
func (p Pin) AsItStands(past *history.History) (now Pin) {
	defer past.Store().Hold()()
	for i, lines := range p {
		var standing []StandingLine
		for _, line := range lines {
			if line, stands := line.asItStands(past); stands {
				standing = append(standing, line)
			}
		}
		if standing != nil {
			now = append(now, standing)
		} else if i == 0 {
			return nil
		}
	}
	return now
}

func (l StandingLine) asItStands(past *history.History) (_ StandingLine, stands bool) {
	first, latest, entry, err := past.Store().Versions(cmp.Or(l.First, l.Key))
	switch {
	case err != nil || past.Status().Unsaved > 0 && entry == 0: // the file does not know it yet
		return l, l.Rolls != nil
	case entry == 0:
		return l, false
	case latest != l.Key:
		stored, err := past.LineOf(entry)
		return StandingLine{first, latest, stored.Rolls}, err == nil
	}
	return StandingLine{first, latest, l.Rolls}, true
}
