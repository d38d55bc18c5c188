package course

// Lessons lists the course in order. A lesson's text must state every behaviour
// that its bugs and its reference tests depend on.
func Lessons() []Lesson {
	return []Lesson{
		{1, "space", "Space and coordinates", "board/space", []string{"coord", "space"}},
		{2, "board", "Board", "board", []string{"board", "line"}},
		{3, "ship", "Ship", "ship", []string{"ship"}},
		{4, "shape", "Rules: shape", "rules", []string{"shape"}},
		{5, "judge", "Rules: overlap and attacks", "rules", []string{"judge"}},
		{6, "game", "Game", "rules/game", []string{"battle"}},
		{7, "random", "A random fleet", "rules", []string{"random"}},
		{8, "shots", "The computer's shots", "player/ai", []string{"simple"}},
		{9, "drawing", "Drawing", "repl/internal/draw", []string{"sea"}},
		{10, "repl", "The REPL", "repl", []string{"loop"}},
	}
}
