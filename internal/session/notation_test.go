package session

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/engine"
	"dicetui/internal/history"
	"dicetui/internal/parser"
	"dicetui/internal/resolve"
)

var updateTranscripts = flag.Bool("update-transcripts", false, "write what each line gives into testdata/*.txt")

// TestTranscripts plays each line of a file in one session, with the faces after
// its " <- ". What it must give stands under it, indented.
func TestTranscripts(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"results", "warnings", "errors", "procedures"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join("testdata", name+".txt")
			want, err := os.ReadFile(path)
			require.NoError(t, err)
			play := New(history.New(filepath.Join(t.TempDir(), "history.db")), 1)
			t.Cleanup(func() { assert.NoError(t, play.History.Close()) })
			var got strings.Builder
			for line := range strings.Lines(string(want)) {
				if !strings.HasPrefix(line, "\t") {
					got.WriteString(line + answer(t, play, strings.TrimSuffix(line, "\n")))
				}
			}
			if *updateTranscripts {
				require.NoError(t, os.WriteFile(path, []byte(got.String()), 0o600))
				return
			}
			assert.Equal(t, string(want), got.String())
		})
	}
}

func answer(t *testing.T, play *Session, line string) (lines string) {
	notation, faces, _ := strings.Cut(line, " <- ")
	given := &engine.Given{}
	for face := range strings.FieldsSeq(faces) {
		number, err := strconv.ParseFloat(face, 64)
		require.NoError(t, err)
		given.Faces = append(given.Faces, number)
	}
	play.Dice = given
	result, err := play.Play(notation)
	if err != nil {
		return fmt.Sprintf("\t%v\n", err)
	}
	require.NoError(t, given.Leftover(), line)
	for _, roll := range result.Rolls {
		lines += "\t" + roll.Output() + "\n"
		if roll.Expanded != "" {
			lines += "\tmeaning: " + roll.Expanded + "\n"
		}
	}
	for _, warning := range result.Warnings() {
		lines += "\twarning: " + warning + "\n"
	}
	return lines
}

func definitions(t *testing.T, lines ...string) resolve.Definitions {
	names := resolve.Definitions{}
	for _, line := range lines {
		require.NoError(t, names.Define(line))
	}
	return names
}

func TestTheLimitsOfALine(t *testing.T) {
	t.Parallel()
	long := "1" + strings.Repeat("+1", 3000)
	names := definitions(t, "@two = d6; "+long, "@long = "+long, "@r0 = d6", "@f0(@x) = @x", "@twice(@x) = @x+@x", "@n0 = 1")
	for i := range 101 {
		require.NoError(t, names.Define(fmt.Sprintf("@r%d = @r%d+@r%[2]d", i+1, i)))
		require.NoError(t, names.Define(fmt.Sprintf("@f%d(@x) = @f%d(@x)+@f%[2]d(@x)", i+1, i)))
		require.NoError(t, names.Define(fmt.Sprintf("@n%d = @n%d", i+1, i)))
	}
	const tooLong, tooLarge = "column 1: a line is limited to 10,000 characters, also once", "a roll is limited to 100,000 terms"
	for _, c := range [][2]string{
		{"@long+@long", tooLong},
		{"999x @two", "column 6: a line is limited to 10,000 characters"},
		{"@long; @long", "column 8: a line is limited to 10,000 characters"},
		{"@r12", tooLong},
		{"@r60", tooLarge},
		{"@f60(1)", tooLarge},
		{strings.Repeat("@twice(", 60) + "d20" + strings.Repeat(")", 60) + " adv", tooLarge},
		{"@n100", "nesting is limited to 100 deep"},
		{strings.Repeat("999x 999d6;", 6) + "1", "column 1: a line is limited to 5 million dice"},
		{strings.Repeat("999x 1;", 101) + "1", "column 1: a line is limited to 100,000 rolls"},
	} {
		_, err := Read(c[0], resolve.World{Definitions: names})
		assert.ErrorContains(t, err, c[1], c[0])
	}
}

func TestANameBeingTypedIsOnlyUnfinished(t *testing.T) {
	t.Parallel()
	names := definitions(t, "@fireball = 8d6", "@hit(@ac) = d20 vs @ac")
	for line, unfinished := range map[string]bool{
		"1+@FIRE": true, "1+@ice": false, "@fire+1": false, "@ice": true, "@ice  +": true, "@hit": true, "@hit(1, 2)": false, "@new(@a)": true,
	} {
		var fault *parser.Error
		_, err := Read(line, resolve.World{Definitions: names})
		require.ErrorAs(t, err, &fault)
		assert.Equal(t, unfinished, fault.Unfinished, line)
	}
}

func TestOnlyARecycledResultIsOverwritten(t *testing.T) {
	t.Parallel()
	play := New(history.New(filepath.Join(t.TempDir(), "history.db")), 1)
	play.NoHistory = true
	roll := func(line string) LineResult {
		result, err := play.Play(line)
		require.NoError(t, err)
		return result
	}
	recycled := roll("d1+1")
	play.Recycle(&recycled)
	kept := roll("2d1+2")
	roll("3d1+3")
	assert.Equal(t, "2d1+2: [1, 1]+2 = 4", kept.Rolls[0].Output())
	assert.Equal(t, "2d1+2", kept.Steps[0].Expr.String())
}
