module github.com/battleship/battleship

go 1.25.0
