package session

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"dicetui/internal/history"
	"dicetui/internal/parser"
	"dicetui/internal/resolve"
	"dicetui/internal/text"
)

// meanings is what each name that a line looked up meant at the time, or nil where
// it meant nothing.
type meanings map[mention]*resolve.Definition

// mention is a name, as the line asks for it or as a definition asks its own file.
type mention struct {
	By   string `json:"by,omitempty"`
	Name string `json:"name"`
}

// remembering is a Lookup that answers from meanings, and adds to them.
type remembering struct {
	meanings
	by  string
	now resolve.Lookup // or nil
}

func (r remembering) Find(name string) (definition *resolve.Definition, err error) {
	asked := mention{r.by, text.Fold(name)}
	definition, known := r.meanings[asked]
	if !known && r.now != nil {
		if definition, err = r.now.Find(name); err != nil {
			return nil, err
		}
		r.meanings[asked] = definition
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
	return slices.DeleteFunc(r.now.Names(like), func(name string) bool {
		definition, known := r.meanings[mention{r.by, text.Fold(name)}]
		return known && definition == nil
	})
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

func (m meanings) stored() (all []storedMeaning) {
	for asked, definition := range m {
		stored := storedMeaning{mention: asked}
		if definition != nil {
			stored.Means, stored.Source, stored.Text = definition.Name, definition.Source, definition.Line.Text
			if stored.Text == "" && stored.Source == "" {
				stored.Last = definition.Line.Rolls[0].Expr.(*parser.Last).Total
			}
		}
		all = append(all, stored)
	}
	slices.SortFunc(all, func(a, b storedMeaning) int { return cmp.Or(cmp.Compare(a.By, b.By), cmp.Compare(a.Name, b.Name)) })
	return all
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
	meanings meanings
	takes    []take  // none if the line is too large
	before   *Played // the line without its last take, if that is at hand
}

type take struct {
	Change string    `json:"change,omitempty"`
	Faces  []float64 `json:"faces,omitempty"`
}

// storedReplay is part of the history's format, as are the names that resolve asks
// for and the order in which a change draws its faces. Only a reroll or an amend reads it.
type storedReplay struct {
	Meanings []storedMeaning `json:"names,omitempty"`
	Takes    []take          `json:"takes,omitempty"`
}

func (r *replay) encode() []byte {
	data, _ := json.Marshal(storedReplay{r.meanings.stored(), r.takes}) // every face is finite
	return data
}

func decodeReplay(line *storedLine, library resolve.Lookup) (replay, error) {
	var stored storedReplay
	err := json.Unmarshal(line.Replay, &stored)
	decoded := replay{key: line.Key, line: line.Line, meanings: meanings{}, takes: stored.Takes}
	for _, meaning := range stored.Meanings {
		if err == nil {
			decoded.meanings[meaning.mention], err = meaning.definition(library)
		}
	}
	return decoded, err
}
