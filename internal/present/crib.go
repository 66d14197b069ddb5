package present

// CribEntry is an example of the notation, and what it shows.
type CribEntry struct{ Notation, Meaning string }

// Crib is the notation in brief, the commonest first.
var Crib = []CribEntry{
	{"1d20+5 vs 15", "test a total; vs <=45 to roll under"},
	{"2d20kh", "advantage: keep the highest (kl: lowest)"},
	{"6x 4d6dl1", "six rolls that drop the lowest (dh: highest)"},
	{"1d20+7; 1d8+4 # axe", "two rolls; # or [ ] adds a label"},
	{"@axe = 1d8+4", "save a roll, then use it: @axe, @axe*2"},
	{"{1d8!, 1d6!}kh vs 4", "Savage Worlds: the better of two exploding dice"},
	{"7d10>=6f1", "World of Darkness: count 6 and up, less the 1s"},
	{"8d10>=8!", "count 8 and up; 10s explode (10-again)"},
	{"4dF+2", "Fate dice; d% is a d100"},
	{"3d6!>=5", "explode on 5 and up; !! compounds, !p penetrates"},
	{"2d6ro<3", "reroll 1s and 2s once; r goes on rerolling"},
	{"4d6min2", "raise a die to 2; max lowers"},
	{"3d10u", "reroll duplicates; uo once"},
	{"1d20cs>=19cf", "mark criticals"},
	{"6d6sd", "sort high to low; s low to high"},
	{"floor(8d6/2)", "+ - * / % ^, floor, ceil, round, abs, min, max"},
	{"(1d4)d6", "roll the number of dice"},
}

// Crib draws the notation in brief.
func (t *Theme) Crib() []string {
	table := Table{Align: "<", Gap: 2}
	for _, entry := range Crib {
		table.Add("  "+t.Accent.Draw(entry.Notation), entry.Meaning)
	}
	return table.Lines()
}
