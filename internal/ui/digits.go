package ui

const bigDigitRows = 3

var bigFont = map[rune][bigDigitRows]string{
	'0': {"┏━┓", "┃ ┃", "┗━┛"},
	'1': {"╺┓ ", " ┃ ", "╺┻╸"},
	'2': {"╺━┓", "┏━┛", "┗━╸"},
	'3': {"╺━┓", " ━┫", "╺━┛"},
	'4': {"╻ ╻", "┗━┫", "  ╹"},
	'5': {"┏━╸", "┗━┓", "╺━┛"},
	'6': {"┏━╸", "┣━┓", "┗━┛"},
	'7': {"╺━┓", "  ┃", "  ╹"},
	'8': {"┏━┓", "┣━┫", "┗━┛"},
	'9': {"┏━┓", "┗━┫", "╺━┛"},
	'-': {"  ", "━╸", "  "},
	'+': {" ", "+", " "},
	'.': {" ", " ", "•"},
	'e': {" ", " ", "e"},
}

// bigDigits draws a number three rows tall.
func bigDigits(number string) []string {
	lines := make([]string, bigDigitRows)
	for _, digit := range number {
		for row, part := range bigFont[digit] {
			lines[row] += part
		}
	}
	return lines
}
