package game

const instructions = `How to play

You and the computer each have a board, with rows A to D and columns 1 to 4.
Each hides a Destroyer (2 squares) and a Submarine (3 squares) on it.
Ships lie along a row or down a column. They may touch, but not overlap.

To place a ship, type its two ends, such as A1 A2.
To fire, type one square, such as C3. You go first, then you take turns.
Whoever sinks both of the other side's ships is the winner.
Press Ctrl-D at any time to leave.`
