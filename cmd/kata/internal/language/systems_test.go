package language_test

import (
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/language"
)

// Ruby splits a list after -I at a colon, but on Windows at a semicolon.
func TestRubyIsGivenOneFolderAtATime(t *testing.T) {
	c, _ := language.TestCommands(gosrc.Files{"lib/board.rb": "", "test/board_test.rb": "require 'board'"})
	if command := strings.Join(c.Last(), " "); !strings.Contains(command, " -Ilib ") {
		t.Error(command)
	}
}
