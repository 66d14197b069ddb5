package cli

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/cobra"

	"dicetui/internal/engine"
	"dicetui/internal/render"
	"dicetui/internal/render/diceview"
	"dicetui/internal/session"
	"dicetui/internal/text"
)

type rollFlags struct {
	json, noHistory bool
	seed            seedFlag
	faces           typedFlag
}

func (f *rollFlags) addTo(command *cobra.Command) {
	addJSONFlag(command, &f.json)
	addNoHistoryFlag(command, &f.noHistory)
	f.seed.addTo(command)
	command.Flags().Var(&f.faces, "faces", "score these faces, rolled at the table, in the order that dice are drawn")
}

func (a *app) rollCommand() *cobra.Command {
	var flags rollFlags
	command := &cobra.Command{
		Use:   "roll [NOTATION...]",
		Short: "Roll dice",
		Long: "Roll dice. With no notation, roll each line of standard input. In a shell, put\nquotes round notation that has any of @ ! * # ; < > ( ) { } in it.\n\n" +
			a.out.Finish(strings.Join(render.Indent(diceview.DrawCrib(a.out.Theme), 2), "\n")),
		Example: `  dicetui roll 1d20+5 vs 15
  dicetui roll 6x 4d6dl1
  dicetui roll '@fireball = 8d6 # fire'
  dicetui roll '@hp := 30 of 30; @hp -= d8'
  dicetui roll 'deal @deck to Ana, Bo'
  dicetui roll --faces 3,18 2d20kh+4
  dicetui roll --json < rolls.txt`,
		ValidArgsFunction: a.completeNotation,
		RunE:              a.action(func(args []string) error { return a.roll(flags, args) }),
	}
	flags.addTo(command)
	return command
}

func (a *app) roll(flags rollFlags, args []string) error {
	play := a.newSession(flags.seed.value())
	play.NoHistory = flags.noHistory
	if flags.faces.given {
		return a.scoreFaces(play, flags, args)
	}
	return a.rollLines(play, flags, args)
}

func (a *app) rollLines(play *session.Session, flags rollFlags, args []string) error {
	results := a.newBatch(play)
	rollLine := func(line string) error {
		result, err := play.Play(line)
		if err != nil {
			return err
		}
		defer play.Recycle(&result)
		return a.printResult(results, &result, flags.json)
	}
	play.Importing = !isOneLine(args)
	err := a.eachLine(args, lineJob{rollLine, results.flush})
	for _, fault := range play.ImportFaults() {
		a.warn(fault.Error())
	}
	return err
}

// scoreFaces prints and stores nothing until every line has rolled and every face
// is used, since one slip gives all later dice the wrong faces.
func (a *app) scoreFaces(play *session.Session, flags rollFlags, args []string) error {
	faces, err := parseFaces(flags.faces.text)
	if err != nil {
		return err
	}
	given := &engine.Given{Faces: faces}
	play.Dice, play.Holding = given, true
	defer play.Abandon()
	results := a.newBatch(play)
	var held []session.LineResult
	holdLine := func(line string) error {
		result, err := play.Play(line)
		held = append(held, result)
		return err
	}
	err = a.eachLine(args, lineJob{do: holdLine})
	if err := cmp.Or(err, given.Leftover()); err != nil {
		return err
	}
	if err := results.flush(); err != nil {
		return err
	}
	for i := range held {
		if err := a.printResult(results, &held[i], flags.json); err != nil {
			return err
		}
	}
	return results.flush()
}

func parseFaces(typed string) (faces []float64, err error) {
	for word := range strings.FieldsFuncSeq(typed, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		face, err := strconv.ParseFloat(word, 64)
		if err != nil || strings.Trim(word, "+-.0123456789") != "" {
			return nil, fmt.Errorf("--faces: face number %d is %q, which is not a number", len(faces)+1, text.Shorten(word, 24))
		}
		faces = append(faces, face)
	}
	return faces, nil
}

// nameLineFromHistory says what a reroll or an amend works on, since another
// command rolled it, perhaps long ago.
func (a *app) nameLineFromHistory(change *session.Change) {
	if change != nil && !change.Of.Time.IsZero() {
		a.err.tell(a.err.Muted.Draw("playing on from "+change.Of.Time.Format(time.DateTime)+": ") + text.Shorten(change.Of.Line, 200))
	}
}

func (a *app) tellAdvice(advice *session.Advice) {
	report := diceview.Advising(a.err.Theme, advice)
	if counted := diceview.Counted(advice, math.MaxInt); counted != "" {
		report += a.err.Muted.Draw(" · " + counted)
	}
	a.err.tell(report)
}

func (a *app) printResult(results *batch, result *session.LineResult, asJSON bool) error {
	if result.Unsaved != nil {
		return result.Unsaved // a command ends before it could be saved later
	}
	if result.Save.Name != "" {
		a.err.tell(diceview.Saving(a.err.Theme, result))
	}
	if result.Undone != nil {
		return results.addUndone(result.Undone, asJSON)
	}
	if report := diceview.Resetting(a.err.Theme, result); report != "" {
		a.err.tell(report)
	}
	a.nameLineFromHistory(result.Change)
	for i := range result.Rolls {
		if err := results.addRoll(&result.Rolls[i], asJSON); err != nil {
			return err
		}
	}
	if result.Advice != nil && results.flush() == nil {
		a.tellAdvice(result.Advice)
	}
	if result.Change != nil && result.Change.Breach != "" && results.flush() == nil {
		a.warn(result.Change.Breach)
	}
	for _, warning := range result.Warnings() {
		if results.flush() == nil {
			a.warn(warning)
		}
	}
	if next := result.FollowUp(); next != "" && !asJSON && results.flush() == nil {
		a.err.tell(a.err.Muted.Draw("follow-up: ") + next)
	}
	if sequel := result.Sequel; sequel != nil {
		return cmp.Or(a.printResult(results, &sequel.LineResult, asJSON), results.flush(), sequel.Err)
	}
	return nil
}
