package session

import (
	"context"
	"database/sql"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/engine"
	"dicetui/internal/history"
	"dicetui/internal/stats"
)

func TestStatsCountEachFaceOnceAsItFell(t *testing.T) {
	t.Parallel()
	for line, faces := range map[string][]float64{
		"3d4kh":                {1, 2, 4},
		"d4r<3":                {1, 2, 3},
		"d4min3":               {1},
		"2d4!psd":              {4, 1, 2},
		"let @x = d4 in @x+@x": {3},
		"d4 vs d4":             {1, 2},
	} {
		s := newSession(t)
		s.Dice = &engine.Given{Faces: faces}
		mustPlay(t, s, line)
		require.NoError(t, s.Commit())
		report, err := stats.Of(t.Context(), s.History, history.Filter{})
		require.NoError(t, err)
		var counted []float64
		for _, face := range report.Dice[0].Faces {
			counted = append(counted, slices.Repeat([]float64{face.Value}, int(face.Count))...)
		}
		assert.ElementsMatch(t, faces, counted, line)
	}
}

func TestStatsCanBeCancelled(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := stats.Of(ctx, sessionOnCopyOf(t, "format-2.db").History, history.Filter{})
	require.ErrorIs(t, err, context.Canceled)
}

// aMillion returns a copy of a file, whose short entries are repeated a million times in all.
func aMillion(b *testing.B, name, columns string) *Session {
	s := sessionOnCopyOf(b, name)
	db, err := sql.Open("sqlite", s.History.Path())
	require.NoError(b, err)
	defer db.Close()
	_, err = db.Exec(`WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n+1 FROM copies)
		INSERT INTO entries (` + columns + `) SELECT ` + columns + `
		FROM copies CROSS JOIN entries WHERE length(brief) < 300 AND search NOT LIKE '2%' LIMIT 1000000`)
	require.NoError(b, err)
	return s
}

const format1Columns = "time, kind, search, line, game, brief"

func BenchmarkStatsOfAMillion(b *testing.B) {
	for name, columns := range map[string]string{
		"format-1-modifiers.db": format1Columns,
		"format-2.db":           format1Columns + ", format, dice, win, faces",
	} {
		b.Run(name, func(b *testing.B) {
			s := aMillion(b, name, columns)
			for b.Loop() {
				_, err := stats.Of(b.Context(), s.History, history.Filter{})
				require.NoError(b, err)
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys)/1e6, "MB-in-all")
		})
	}
}

// BenchmarkMigratingAMillion reports the first write to a file in format 1.
func BenchmarkMigratingAMillion(b *testing.B) {
	var migrating time.Duration
	for b.Loop() {
		s := aMillion(b, "format-1-modifiers.db", format1Columns)
		mustPlay(b, s, "d20")
		start := time.Now()
		require.NoError(b, s.Commit())
		migrating += time.Since(start)
	}
	b.ReportMetric(float64(migrating.Nanoseconds())/float64(b.N), "ns/op")
}
