package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"dicetui/internal/arithmetic"
	"dicetui/internal/parser"
	"dicetui/internal/syntax"
)

// This file rolls the nodes that give a verdict: labels, dice whose faces are
// results, and tables.

// verdict is the words of a result. Nodes share one, so it is never changed.
type verdict struct {
	text    string // filled in
	label   string // as written
	number  numbering
	columns []Column // of a table that has several
}

// numbering is where the total that goes with a verdict comes from.
type numbering uint8

const (
	ownNumber    numbering = iota // a formula before the label
	noNumber                      // nowhere yet, so it is 0
	borrowNumber                  // what was tested or drawn; it is not part of the text
)

var (
	success = verdict{text: "success", label: "success"}
	failure = verdict{text: "failure", label: "failure"}
)

const blankFace = "-"

const maxVerdict = 100_000 // in bytes

var errLongVerdict = errors.New("a verdict is limited to 100 kB of text")

// adopt gives a label alone the total that chose it.
func (n *node) adopt(tested float64) {
	if n.verdict != nil && n.verdict.number == noNumber {
		n.value = tested
		n.verdict = new(*n.verdict)
		n.verdict.number = borrowNumber
	}
}

// text returns what a result fills in: its total, its verdict, or both.
func (n *node) text() string {
	if n.verdict != nil && n.verdict.number != ownNumber {
		return n.verdict.text
	}
	total := rounded(n.value)
	if !n.showsVerdict() {
		return total
	}
	return total + " " + n.verdict.text
}

func (n *node) showsVerdict() bool { return n.verdict != nil && n.verdict.text != "" }

func (r *Roller) rollLabelled(n *node, result *syntax.Labelled) {
	if result.Formula == nil {
		r.label(n, result.Label, noNumber)
		return
	}
	n.value = r.addPart(n, result.Formula).value
	r.label(n, result.Label, ownNumber)
}

// label rolls what is filled in, as parts of n, and gives n its verdict.
func (r *Roller) label(n *node, label syntax.Label, number numbering) {
	pieces := make([]string, 0, 2*len(label.Parts))
	for _, part := range label.Parts {
		pieces = append(pieces, part.Text)
		if part.Fill != nil {
			pieces = append(pieces, r.addPart(n, part.Fill).text())
		}
	}
	n.verdict = &verdict{text: r.join(pieces, ""), label: label.Written, number: number}
}

func (r *Roller) join(pieces []string, separator string) string {
	length := 0
	for _, piece := range pieces {
		length += len(piece)
	}
	if length > maxVerdict {
		r.check(errLongVerdict)
	}
	r.spend(length)
	return strings.Join(pieces, separator)
}

// rollResultDice draws all the dice, and then rolls the face that each shows.
func (r *Roller) rollResultDice(n *node, term *syntax.ResultDice) {
	count := r.count(n, term.Count, term.CountFrom)
	n.shape = syntax.Numbered(int64(len(term.Faces)))
	p := r.newPool(n, &term.Use, nil)
	p.drawFirstRolls(count)
	n.dice = p.dice
	r.rollFaces(n, term.Faces)
}

// rollFaces rolls the result that each die of n stands for.
func (r *Roller) rollFaces(n *node, results []syntax.Expr) {
	outer := r.onFace
	r.onFace = n.drawn
	defer func() { r.onFace = outer }()
	faces := make([]*node, len(n.dice))
	for i := range n.dice {
		die := &n.dice[i]
		die.Past = &Past{Side: int(die.Value)}
		face := r.inTurn(float64(die.Place.First), n, results[die.Side-1])
		die.Value, faces[i] = face.value, face
		if face.showsVerdict() {
			die.Label = face.text()
		} else if face.text() == "" {
			die.Label = blankFace
		}
	}
	n.verdict = r.listVerdicts(faces)
}

// listVerdicts returns the verdict of one result, or the texts of several.
func (r *Roller) listVerdicts(results []*node) *verdict {
	if len(results) == 1 {
		return results[0].verdict
	}
	var labels []string
	for _, result := range results {
		if result.showsVerdict() {
			labels = append(labels, result.text())
		}
	}
	if labels == nil {
		return nil
	}
	return &verdict{text: r.join(labels, ", "), number: borrowNumber}
}

var errCycle = errors.New("it would make a cycle")

func (r *Roller) rollTable(n *node, table *syntax.Table) {
	n.value = r.addPart(n, table.Roll).value
	r.giveRow(n, table)
}

// giveRow gives n the verdict of the row for its value.
func (r *Roller) giveRow(n *node, table *syntax.Table) {
	for _, warning := range table.Warnings {
		r.warn(warning)
	}
	row := table.RowFor(arithmetic.Denoise(n.value))
	if row == nil {
		r.warn(fmt.Sprintf("@%s has no row for %s, so there is no verdict", table.Name, rounded(n.value)))
		return
	}
	r.tables = append(r.tables, table)
	if row.FollowUp != nil {
		r.followUp = append(r.followUp, row.FollowUp()...)
	}
	parts := table.PartsOf(row)
	r.label(n, syntax.Label{Written: row.Label.Written, Parts: parts}, borrowNumber)
	r.tables = r.tables[:len(r.tables)-1]
	if table.Headers != nil {
		n.verdict.partInColumns(table.Headers, parts, n.parts[1:])
	}
}

// partInColumns gives each header its text, and leaves out those that have none.
func (v *verdict) partInColumns(headers []string, parts []syntax.LabelPart, fills []node) {
	texts := make([]string, 1+len(headers))
	for _, part := range parts {
		texts[part.Column] += part.Text
		if part.Fill != nil {
			texts[part.Column] += fills[0].text()
			fills = fills[1:]
		}
	}
	for i, words := range texts[1:] {
		if strings.Trim(words, "-–—") != "" {
			v.columns = append(v.columns, Column{headers[i], words})
		}
	}
	v.text = strings.Join(slices.DeleteFunc(texts[1:], func(words string) bool { return words == "" }), syntax.ColumnGap)
}

func (r *Roller) rollReference(n *node, reference *syntax.Reference) {
	meaning, err := r.find(reference)
	if err == nil {
		err = r.checkForCycle(meaning)
	}
	if err == nil {
		r.choose(n, meaning)
		return
	}
	if fault, inNotation := errors.AsType[*parser.Error](err); inNotation {
		err = errors.New(fault.Reason()) // its column is in no line that one could see
	}
	r.warn(fmt.Sprintf("in @%s, %s stays as text: %v", r.tables[len(r.tables)-1].Name, reference.Written, err))
	n.verdict = &verdict{text: reference.Written, label: reference.Written, number: noNumber}
}

// reference is a name in a row, as one use of its table sees it.
type reference struct {
	*syntax.Reference
	table *syntax.Table
}

// find looks a reference up once for each use in a line, since that may read a file.
func (r *Roller) find(written *syntax.Reference) (syntax.Expr, error) {
	key := reference{written, r.tables[len(r.tables)-1]}
	if r.references == nil {
		r.references = map[reference]func() (syntax.Expr, error){}
	}
	if r.references[key] == nil {
		r.references[key] = sync.OnceValues(func() (syntax.Expr, error) { return written.Find(key.table.Counters) })
	}
	return r.references[key]()
}

// checkForCycle looks for a table that is being rolled on already.
func (r *Roller) checkForCycle(meaning syntax.Expr) (err error) {
	if len(r.tables) >= parser.MaxDepth {
		return fmt.Errorf("nesting is limited to %d deep", parser.MaxDepth)
	}
	syntax.Walk(meaning, func(expr syntax.Expr) bool {
		r.steps++
		if table, isTable := expr.(*syntax.Table); isTable && slices.ContainsFunc(r.tables, func(outer *syntax.Table) bool { return outer.Name == table.Name }) {
			err = errCycle
		}
		return err == nil
	})
	return err
}
