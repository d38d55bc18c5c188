package course

// Lessons lists the course in order. A lesson's text must state every behaviour
// that its bugs and its reference tests depend on.
func Lessons() []Lesson {
	return []Lesson{
		{1, "space", "Space and coordinates", "board/space", []string{"coord", "space"}, []Bug{
			{"a square in column 10 is read as if it were in column 1", "Col: col}, nil", "Col: min(col, int(text[1]-'0'))}, nil"},
			{"a square with stray characters around it is accepted", "text = strings.TrimSpace(text)",
				`text = strings.TrimSpace(text)
				if i := strings.IndexAny(text, "0123456789"); i > 0 {
					text = text[i-1 : strings.LastIndexAny(text, "0123456789")+1]
				}`},
			{"a row without a column is accepted", `Coord{}, fmt.Errorf("%q has %w", text, ErrNoColumn)`, "Coord{Row: rowOf(text[0]), Col: 1}, nil"},
			{"lower case is refused", "return int(letter-'a') + 1", "return 0"},
			{"a shot into open water counts as a hit", "s.Occupied && s.Attacked", "s.Attacked"},
		}},
		{2, "board", "Board", "board", []string{"board", "line"}, []Bug{
			{"the column before the first counts as on the board", "1 <= c.Col", "0 <= c.Col"},
			{"the column after the last counts as on the board", "c.Col <= s.Cols\n", "c.Col <= s.Cols+1\n"},
			{"rows are taken for columns when deciding what is on the board", "c.Row <= s.Rows && 1 <= c.Col && c.Col <= s.Cols", "c.Row <= s.Cols && 1 <= c.Col && c.Col <= s.Rows"},
			{"a shot is forgotten when the next one lands", "b.squares[b.index(c)].attacked = true", "for i := range b.squares { b.squares[i].attacked = i == b.index(c) }"},
			{"the last square of a line is left out", "\treturn line\n", "\treturn line[:len(line)-1]\n"},
		}},
		{3, "ship", "Ship", "ship", []string{"ship"}, []Bug{
			{"a ship sinks one hit early", "s.Damage(b) == s.Length()", "s.Damage(b) >= s.Length()-1"},
			{"a shot that misses the ship still damages it", "\treturn damage\n",
				"damage = 0\nfor _, c := range b.Size().Coords() { if b.At(c).Attacked { damage++ } }\nreturn damage\n"},
			{"a ship's length is one too short", "s.Stern) + 1", "s.Stern)"},
			{"a ship given stern first is stored backwards", "a, b = b, a", "_ = a"},
		}},
		{4, "shape", "Rules: shape", "rules", []string{"shape"}, []Bug{
			{"a diagonal ship is not refused for being out of line", "if !board.InLine(bow, stern) {", "if !board.InLine(bow, stern) && stern.Row-bow.Row != stern.Col-bow.Col {"},
			{"a ship may run off the end of one row onto the start of the next", "\tbow, stern := corners(squares)\n",
				`bow, stern := corners(squares)
				if len(squares) == 2 && stern.Row-bow.Row == 1 && stern.Col-bow.Col > 1 {
					return ship.Ship{Name: class.Name, Bow: squares[0], Stern: squares[1]}, nil
				}
				`},
			{"a ship that is too long is accepted", "s.Length() != class.Length", "s.Length() < class.Length"},
			{"a gap in a ship goes unnoticed", "if !slices.Contains(squares, c) {", "if false {"},
		}},
		{5, "judge", "Rules: overlap and attacks", "rules", []string{"judge"}, []Bug{
			{"only the bow is checked for being on the board", " || !s.Size.Contains(next.Stern)", ""},
			{"two ships may cross, as long as the new one's ends are clear", "range next.Squares()", "range []space.Coord{next.Bow, next.Stern}"},
			{"a ship that reaches the last row or column is refused", "!s.Size.Contains(next.Stern)", "next.Stern.Row >= s.Size.Rows || next.Stern.Col >= s.Size.Cols"},
			{"a square that was a miss may be fired at again", "case target.Attacked:", "case false:"},
			{"only the first shot of a salvo is checked against earlier shots and the board", "checkShot(waters, c); err != nil", "checkShot(waters, c); err != nil && i == 0"},
		}},
		{6, "game", "Game", "rules/game", []string{"battle"}, []Bug{
			{"the beaten side may still fire", "case g.Over():", "case false:"},
			{"a refused move costs the turn", "g.Due(side)); err != nil {", "g.Due(side)); err != nil {\ng.note(nil, nil)\ng.shots = append(g.shots, Shot{By: side})"},
			{"sinking one ship wins the game", " && g.navy(last.By.Other()).afloat() == 0", ""},
			{"a view shows the enemy's fleet", "Fleet: g.Fleet(side)", "Fleet: append(g.Fleet(side), g.Fleet(side.Other())...)"},
		}},
		{7, "random", "A random fleet", "rules", []string{"random"}, []Bug{
			{"ships sometimes overlap", "if s.Clash(next, other) {", "if next == other {"},
			{"no ship ever reaches the last column", "class.Berths(s.Size)", "slices.DeleteFunc(class.Berths(s.Size), func(b ship.Ship) bool { return b.Stern.Col == s.Size.Cols })"},
			{"no ship ever lies down a column", "class.Berths(s.Size)", "slices.DeleteFunc(class.Berths(s.Size), func(b ship.Ship) bool { return b.Bow.Row != b.Stern.Row })"},
			{"the dice that are passed in are ignored", "rng.IntN(len(berths))", "rand.IntN(len(berths))"},
		}},
		{8, "shots", "The computer's shots", "player/ai", []string{"simple"}, []Bug{
			{"easy fires at squares that it has tried before", "return shuffled(v.Untried(), rng)", "return shuffled(v.Rules.Size.Coords(), rng)"},
			{"easy never fires at the last column while there is another choice", "return shuffled(v.Untried(), rng)[:v.Due]",
				`squares := shuffled(v.Untried(), rng)
				slices.SortStableFunc(squares, func(a, b space.Coord) int { return a.Col/v.Rules.Size.Cols - b.Col/v.Rules.Size.Cols })
				return squares[:v.Due]`},
			{"medium leaves a hit ship unfinished once it has missed", "case besideDamage(chart, c):", "case besideDamage(chart, c) && v.By(v.Side)[len(v.By(v.Side))-1].Outcome != game.Miss:"},
			{"medium keeps firing around a ship that it has sunk", "== game.Damaged })", "== game.Damaged || chart.At(d.From(c, 1)) == game.Wrecked })"},
		}},
		{9, "drawing", "Drawing", "repl/internal/draw", []string{"sea"}, []Bug{
			{"a side's own ships are drawn in the enemy's waters", "\t\tsea.Symbols[c] = symbols[chart.At(c)]\n",
				"sea.Symbols[c] = symbols[chart.At(c)]\nif v.Waters().At(c).Occupied && chart.At(c) == game.Untried { sea.Symbols[c] = OwnSea(v).Symbols[c] }\n"},
			{"a hit on one's own ship is drawn as if the ship were whole", "sea.Symbols[c] = Hit", "sea.Symbols[c] = letters[s.Name]"},
			{"one's own sunk ship is drawn as merely hit", "sea.Symbols[c] = Wreck", "sea.Symbols[c] = Hit"},
			{"the enemy's misses do not show on one's own board", "sea.Symbols[c] = Miss", "sea.Symbols[c] = Water"},
			{"the brackets on one's own board are around one's own latest shot", "latest(v, v.Side.Other())", "latest(v, v.Side)"},
		}},
		{10, "repl", "The REPL", "repl", []string{"loop"}, []Bug{
			{"play is refused where p works", "found && !s.isMove(line)", `found && word != "play" && !s.isMove(line)`},
			{"any word starts a game", "return s.unknown(word)", `return s.play("")`},
			{"the line after a mistake is lost", "s.refuseIf(s.execute(line))", "if err := s.execute(line); err != nil { s.refuseIf(err); s.readLine(s.prompt()) }"},
			{"the end of input is treated as a failure", "if err == io.EOF {\n\t\t\treturn nil", "if err == io.EOF {\n\t\t\treturn err"},
		}},
	}
}
