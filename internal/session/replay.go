package session

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"dicetui/internal/history"
	"dicetui/internal/ledger"
	"dicetui/internal/parser"
	"dicetui/internal/resolve"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// storedMeanings is meanings in the history.
type storedMeanings struct {
	Definitions []storedMeaning            `json:"names,omitempty"`
	Counters    map[string]*ledger.Balance `json:"counters,omitempty"` // null where a name had none
}

// storedMeaning is one of the meanings in the history. Of a table it has only the
// name, since the rows may be many.
type storedMeaning struct {
	mention
	Means  string   `json:"means,omitempty"` // the name in full
	Source string   `json:"source,omitempty"`
	Text   string   `json:"text,omitempty"`
	Last   *float64 `json:"last,omitempty"`
}

func (m *meanings) stored() (all storedMeanings) {
	if m == nil {
		return all
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for asked, definition := range m.definitions {
		stored := storedMeaning{mention: asked}
		if definition != nil {
			stored.Means, stored.Source, stored.Text = definition.Name, definition.Source, definition.Line.Text
			if definition.IsTotal {
				stored.Last = definition.Line.Rolls[0].Expr.(*syntax.Total).Value
			}
		}
		all.Definitions = append(all.Definitions, stored)
	}
	slices.SortFunc(all.Definitions, func(a, b storedMeaning) int { return cmp.Or(cmp.Compare(a.By, b.By), cmp.Compare(a.Name, b.Name)) })
	all.Counters = map[string]*ledger.Balance{}
	for key, balance := range m.balances {
		if all.Counters[key] = nil; balance.Counter != nil {
			all.Counters[key] = &balance
		}
	}
	return all
}

// decode leaves the counters of today for the rows of tables that had not come up.
func (s *storedMeanings) decode(library resolve.Lookup, today resolve.Balances) (*meanings, error) {
	decoded := newMeanings(resolve.World{Balances: today})
	for _, meaning := range s.Definitions {
		definition, err := meaning.definition(library)
		if err != nil {
			return nil, err
		}
		decoded.definitions[meaning.mention] = definition
	}
	for key, counter := range s.Counters {
		decoded.balances[key] = *cmp.Or(counter, &ledger.Balance{})
	}
	if s.Counters == nil {
		decoded.fromFormat3()
	}
	return decoded, nil
}

// fromFormat3 tells the counters from the definitions. In that format a counter was a saved
// roll, and "reset " before a name asked what was left without that, or any saved number.
func (m *meanings) fromFormat3() {
	for _, definition := range m.definitions {
		if definition != nil {
			m.balances[text.Fold(definition.Name)] = ledger.Balance{}
		}
	}
	for asked, definition := range maps.Clone(m.definitions) {
		name, isReset := strings.CutPrefix(asked.Name, "reset ")
		_, isResetLater := m.definitions[mention{Name: "reset " + name}]
		if isReset {
			m.definitions[mention{Name: name}] = definition
			continue
		}
		if _, known := m.balances[name]; !known && asked.By == "" {
			m.balances[name] = ledger.Balance{}
		}
		if definition == nil || definition.Source != "" {
			continue
		}
		if value, isNumber := definition.Line.Number(); isNumber && (isResetLater || definition.Line.IsCounter()) {
			m.balances[name] = ledger.Balance{Name: definition.Name, Counter: &ledger.Counter{Value: value}}
		}
	}
}

func (s storedMeaning) definition(library resolve.Lookup) (definition *resolve.Definition, err error) {
	definition = &resolve.Definition{Name: s.Means, Source: s.Source}
	switch {
	case s.Means == "":
		return nil, nil
	case s.Source == "" && s.Text == "":
		return resolve.Last(func() (float64, bool) { return *cmp.Or(s.Last, new(0.0)), s.Last != nil }).Find(s.Means)
	case s.Source == "":
		definition.Line, err = parser.Parse(s.Text)
	case s.Text != "":
		definition.Line, _, err = parser.ParseDefinition(s.Text)
	case library != nil:
		definition, err = library.Find(s.Means)
	}
	if err == nil && s.Text == "" && (definition == nil || definition.Table == nil) {
		err = fmt.Errorf("the table @%s is not in the library", s.Means)
	}
	return definition, err
}

// replay is all that it takes to come to the result of a line again: what its names
// meant, and the faces that it drew at first and for each change.
type replay struct {
	key      history.LineKey // 0 if it is not stored
	line     string
	meanings *meanings // or nil
	takes    []take    // none if the line cannot be changed
	refusal  error     // why that is, unless it is too large
	before   *Played   // the line without its last take, if that is at hand
}

type take struct {
	Change   string
	Faces    []float64
	meanings *meanings // of an amend
}

// storedReplay is part of the history's format, as are the names that resolve asks
// for and the order in which a change draws its faces. Only a reroll or an amend reads it.
type storedReplay struct {
	storedMeanings
	Takes []storedTake `json:"takes,omitempty"`
}

type storedTake struct {
	Change   string          `json:"change,omitempty"`
	Faces    []float64       `json:"faces,omitempty"`
	Meanings *storedMeanings `json:"meanings,omitempty"`
}

func (r *replay) encode() []byte {
	stored := storedReplay{r.meanings.stored(), make([]storedTake, len(r.takes))}
	for i, take := range r.takes {
		stored.Takes[i] = storedTake{Change: take.Change, Faces: take.Faces}
		if take.meanings != nil {
			stored.Takes[i].Meanings = new(take.meanings.stored())
		}
	}
	data, _ := json.Marshal(stored) // every face is finite
	return data
}

func decodeReplay(line *history.StoredLine, library resolve.Lookup, today resolve.Balances) (decoded replay, err error) {
	var stored storedReplay
	if err := json.Unmarshal(line.Replay, &stored); err != nil {
		return decoded, err
	}
	decoded = replay{key: line.Key, line: line.Line, takes: make([]take, len(stored.Takes))}
	decoded.meanings, err = stored.decode(library, today)
	for i, each := range stored.Takes {
		decoded.takes[i] = take{Change: each.Change, Faces: each.Faces}
		if each.Meanings != nil && err == nil {
			decoded.takes[i].meanings, err = each.Meanings.decode(library, today)
		}
	}
	return decoded, err
}
