package pane

import (
	"context"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/stretchr/testify/assert"
)

func TestAListScrollsAsLittleAsShowsItsSelection(t *testing.T) {
	letters := []rune("abcdefghij")
	list := List{Margin: 1}
	list.Resize(len(letters), 4)
	for _, step := range []struct {
		key              tea.KeyType
		selected, inView string
	}{
		{tea.KeyUp, "a", "abcd"},
		{tea.KeyDown, "b", "abcd"},
		{tea.KeyPgDown, "e", "cdef"},
		{tea.KeyUp, "d", "cdef"},
		{tea.KeyUp, "c", "bcde"},
		{tea.KeyEnd, "j", "ghij"},
		{tea.KeyHome, "a", "abcd"},
	} {
		rows, moves := list.Step(tea.KeyMsg{Type: step.key})
		list.Select(list.Selected() + rows)
		assert.True(t, moves)
		assert.Equal(t, step.selected, string(letters[list.Selected()]), step.key)
		assert.Equal(t, step.inView, string(InView(&list, letters)), step.key)
	}
}

func TestAListStaysWithinItsRows(t *testing.T) {
	var list List
	list.Resize(10, 4)
	list.Select(99)
	assert.False(t, list.Scroll(1))
	assert.True(t, list.HasThumb(3))

	list.Resize(3, 4)
	assert.Equal(t, []int{0, 2, 0}, []int{list.Top(), list.Selected(), list.Below()})
	assert.False(t, list.HasThumb(0))
	for line, want := range map[int]bool{-1: false, 2: true, 3: false} {
		_, found := list.RowAt(line)
		assert.Equal(t, want, found, line)
	}
}

func TestOnlyTheLatestRequestIsAnswered(t *testing.T) {
	var request Request
	ask := func(msg string) Answer {
		return request.Ask(t.Context(), func(context.Context) tea.Msg { return msg })().(Answer)
	}
	stale, latest := ask("stale"), ask("latest")

	_, wanted := stale.Open()
	assert.False(t, wanted)
	assert.True(t, request.Pending())

	msg, wanted := latest.Open()
	assert.True(t, wanted)
	assert.Equal(t, "latest", msg)
	assert.False(t, request.Pending())
}

func TestAKeymapFindsTheKeysThatWouldNeverRun(t *testing.T) {
	var keys Keymap
	nothing := Doing(func() {})
	keys.Add(ScrollKeys, nothing)
	keys.Add(Bind("pgup", "taken by a row"), nothing)
	keys.Add(Bind("f1", "taken before"), nothing)
	keys.Add(Bind("x", "taken as text"), nothing)
	keys.Add(Bind("f9", "free"), nothing)
	assert.Equal(t, []string{"pgup", "f1"}, keys.Clashes(HelpKey))
	keys.Take(IsText, nothing).Claimed()
	assert.Contains(t, keys.Clashes(), "x")
}
