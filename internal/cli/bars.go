package cli

import (
	"slices"
	"strings"

	"dicetui/internal/present"
)

// barChart is a table with a bar after each row.
type barChart struct {
	present.Table
	sizes []float64
	pens  []present.Pen
}

func (c *barChart) add(size float64, pen present.Pen, cells ...string) {
	c.Add(cells...)
	c.sizes, c.pens = append(c.sizes, size), append(c.pens, pen)
}

func (c *barChart) lines(width int) []string {
	const longestBar = 80
	lines, largest := c.Lines(), slices.Max(c.sizes)
	tableWidth := present.Widest(lines)
	room := min(width-tableWidth-c.Gap, longestBar)
	for i := 0; i < len(lines) && room > 0 && largest > 0; i++ {
		bar := c.pens[i].Draw(present.Bar(c.sizes[i]/largest, room))
		lines[i] = strings.TrimRight(present.Fit(lines[i], tableWidth+c.Gap)+bar, " ")
	}
	return lines
}
