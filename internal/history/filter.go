package history

import (
	"database/sql/driver"
	"slices"
	"strconv"
	"strings"
	"time"

	"modernc.org/sqlite"

	"dicetui/internal/text"
)

// Filter selects entries. Its zero value selects all.
type Filter struct {
	Search       string    // words in any order and letter case, all of which an entry must have
	Since, Until time.Time // Until itself is left out; a zero time is no bound
	SkipsUndone  bool
}

// condition returns the filter in SQL. The search column quickly rules out most
// entries, but of a roll it has what is not shown, and lacks some of what is. So
// the roll itself has the last word.
func (f Filter) condition() (condition string, arguments []any) {
	condition = "true"
	if f.SkipsUndone {
		condition = "NOT " + isUndone
	}
	if !f.Since.IsZero() {
		condition += " AND time >= ?"
		arguments = append(arguments, f.Since.UnixMilli())
	}
	if !f.Until.IsZero() {
		condition += " AND time < ?"
		arguments = append(arguments, f.Until.UnixMilli())
	}
	terms := searchTerms(f.Search)
	for _, term := range terms {
		condition += " AND (instr(search, ?)"
		arguments = append(arguments, term)
		if sign := signInRecord(term); sign != "" {
			condition += " OR kind = 'roll' AND instr(brief, ?)"
			arguments = append(arguments, sign)
		}
		condition += ")"
	}
	if len(terms) > 0 {
		condition += " AND iif(kind = 'roll', roll_shows(format, brief, dice, ?), true)"
		arguments = append(arguments, strings.Join(terms, "\n"))
	}
	return condition, arguments
}

// searchTerms returns the words of a search, folded. "nat 20" is one, or else it
// would find every d20 that shows a natural 1.
func searchTerms(search string) (terms []string) {
	const most = 50 // SQLite limits a condition, and so many tell any entries apart
	for word := range strings.FieldsSeq(text.Fold(search)) {
		if last := len(terms) - 1; last >= 0 && isNaturalTerm(terms[last]+" "+word) {
			terms[last] += " " + word
		} else if len(terms) < most {
			terms = append(terms, word)
		}
	}
	return terms
}

var naturalTerm = text.Pattern(`^nat(?:ural)? ?(\d+)$`)

func isNaturalTerm(term string) bool {
	return strings.HasPrefix(term, "nat") && naturalTerm().MatchString(term)
}

// A list shows these words with a roll, though its record lacks them.
const naturalWord, successWord, failureWord = "natural", "success", "failure"

// signInRecord returns some JSON that a roll's record must have, if it shows a term
// that the search column may lack.
func signInRecord(term string) string {
	if _, err := strconv.ParseFloat(term, 64); err == nil {
		return `"total":` + term
	}
	switch {
	case isNaturalTerm(term), strings.HasPrefix(naturalWord, term):
		return "20"
	case term == "pass", strings.Contains(successWord, term), strings.Contains(failureWord, term):
		return `"check":`
	}
	return ""
}

func init() {
	sqlite.MustRegisterDeterministicScalarFunction("roll_shows", 4, func(_ *sqlite.FunctionContext, values []driver.Value) (driver.Value, error) {
		format, _ := values[0].(int64)
		record, _ := values[1].(string)
		dice, _ := values[2].([]byte)
		terms, _ := values[3].(string)
		roll, err := decodeRoll(&Row{Format: int(format), Record: Record{record, dice}})
		return err == nil && roll.shows(strings.Split(terms, "\n")), nil
	})
}

// shows reports whether each term is in what was typed for a roll or is listed
// with it, or is its total or its natural die.
func (r *Roll) shows(terms []string) bool {
	shown := slices.Concat([]string{r.Notation, r.Meaning(), r.Verdict}, r.Descriptions, r.Changes)
	switch {
	case r.Check == nil:
	case r.Check.Success:
		shown = append(shown, successWord)
	default:
		shown = append(shown, failureWord)
	}
	natural, hasNatural := r.Working.Natural()
	words := text.Fold(strings.Join(shown, "\n"))
	for _, term := range terms {
		isNatural := hasNatural && isNaturalTerm(term) && naturalTerm().FindStringSubmatch(term)[1] == text.Number(natural) ||
			hasNatural && (natural == 1 || natural == 20) && strings.HasPrefix(naturalWord, term)
		isPass := term == "pass" && r.Check != nil && r.Check.Success // as a narrow list has it
		if !isNatural && !isPass && !strings.Contains(words, term) && term != text.Number(r.Total) {
			return false
		}
	}
	return true
}

// Meaning returns what a roll's names stand for, if that is plain enough to list
// beside it. One with choices or bindings is left as its name.
func (r *Roll) Meaning() string {
	if r.Verdict != "" || r.Working.HasSteps() || strings.Contains(r.Expanded, "let @") {
		return ""
	}
	return r.Expanded
}
