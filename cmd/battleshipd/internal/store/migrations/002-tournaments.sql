-- A tournament is its row's settings and its events, which are kept with those of games.
CREATE TABLE tournaments (
	id      TEXT PRIMARY KEY,
	opened  BIGINT NOT NULL,
	name    TEXT NOT NULL,
	rules   TEXT NOT NULL,
	seed    BIGINT NOT NULL,
	games   BIGINT NOT NULL,
	seconds BIGINT NOT NULL,
	levels  TEXT NOT NULL,
	phase   TEXT NOT NULL -- which only repeats what the events say
);

CREATE INDEX tournaments_by_phase ON tournaments (phase);

-- When each entrant last asked for games.
CREATE TABLE entrants (
	tournament TEXT NOT NULL,
	name       TEXT NOT NULL,
	heard      BIGINT NOT NULL,
	PRIMARY KEY (tournament, name)
);

ALTER TABLE games ADD COLUMN tournament TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN starter BIGINT NOT NULL DEFAULT 1; -- the side that fires first

CREATE INDEX open_games_by_tournament ON games (tournament) WHERE check_at IS NOT NULL;

-- How many tokens have been withdrawn, so that each server knows when to forget its own copies.
ALTER TABLE clock ADD COLUMN withdrawn BIGINT NOT NULL DEFAULT 0;
