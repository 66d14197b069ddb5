package session

import (
	"sync"

	"dicetui/internal/ledger"
	"dicetui/internal/resolve"
	"dicetui/internal/text"
)

// meanings is what each name that a line or an amend looked up meant at the time. It is safe
// for concurrent use, since the rows of tables go on adding to it.
type meanings struct {
	mutex       sync.Mutex
	definitions map[mention]*resolve.Definition // nil where it meant nothing
	balances    ledger.Balances
	now         resolve.World // for other names
}

func newMeanings(now resolve.World) *meanings {
	return &meanings{definitions: map[mention]*resolve.Definition{}, balances: ledger.Balances{}, now: now}
}

// world answers from the meanings, which may be nil, and adds to them.
func (m *meanings) world() resolve.World {
	if m == nil {
		return resolve.World{}
	}
	return resolve.World{Definitions: remembering{m, "", m.now.Definitions}, Balances: m}
}

// Of implements resolve.Balances.
func (m *meanings) Of(name string) ledger.Balance {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if _, known := m.balances[text.Fold(name)]; !known && m.now.Balances != nil {
		m.balances[text.Fold(name)] = m.now.Balances.Of(name)
	}
	return m.balances.Of(name)
}

// All implements resolve.Balances. It is for resets and suggestions, which no replay needs.
func (m *meanings) All() []ledger.Balance {
	if m.now.Balances == nil {
		return nil
	}
	return m.now.Balances.All()
}

// mention is a name, as the line asks for it or as a definition asks its own file.
type mention struct {
	By   string `json:"by,omitempty"`
	Name string `json:"name"`
}

// remembering is the Lookup of some meanings, for the line or for one definition.
type remembering struct {
	*meanings
	by  string
	now resolve.Lookup // or nil
}

func (r remembering) Find(name string) (definition *resolve.Definition, err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	asked := mention{r.by, text.Fold(name)}
	definition, known := r.definitions[asked]
	if !known && r.now != nil {
		if definition, err = r.now.Find(name); err != nil {
			return nil, err
		}
		r.definitions[asked] = definition
	}
	if definition == nil || definition.Source == "" {
		return definition, nil
	}
	inFile := *definition
	inFile.Scope = remembering{r.meanings, definition.Name, definition.Scope}
	return &inFile, nil
}

func (r remembering) Names(like string) []string {
	if r.now == nil {
		return nil
	}
	return r.now.Names(like)
}
