-- This runs on both SQLite and PostgreSQL. Times are milliseconds.

CREATE TABLE players (
	name_key   TEXT PRIMARY KEY, -- the name, with its case folded
	name       TEXT NOT NULL,
	token_hash TEXT NOT NULL UNIQUE
);

-- A game is its row's settings and its events. The columns from "second" on only repeat
-- what the events say, so that games can be found.
CREATE TABLE games (
	id       TEXT PRIMARY KEY,
	began    BIGINT NOT NULL,
	rules    TEXT NOT NULL,
	seed     BIGINT NOT NULL,
	seconds  BIGINT NOT NULL,
	level    TEXT NOT NULL,
	invite   TEXT UNIQUE,
	first    TEXT NOT NULL,
	second   TEXT NOT NULL,
	seek     TEXT UNIQUE, -- what a second player must ask for, until one has
	check_at BIGINT       -- when to look at the clock next; null once the game is over
);

CREATE INDEX games_to_check ON games (check_at) WHERE check_at IS NOT NULL;
CREATE INDEX open_games_by_first ON games (first) WHERE check_at IS NOT NULL;
CREATE INDEX open_games_by_second ON games (second) WHERE check_at IS NOT NULL;

CREATE TABLE events (
	game   TEXT NOT NULL,
	number BIGINT NOT NULL,
	at     BIGINT NOT NULL,
	steps  TEXT NOT NULL,
	PRIMARY KEY (game, number)
) /* WITHOUT ROWID */;

-- Games keep their own time, which is the wall's less all that was lost to outages.
CREATE TABLE clock (
	beat BIGINT NOT NULL,
	lost BIGINT NOT NULL
);

INSERT INTO clock VALUES (0, 0);
