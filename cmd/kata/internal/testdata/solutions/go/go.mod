module battleship

go 1.25
