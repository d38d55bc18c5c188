-- The last migration took the start of each finished game for its end. Its last event says when it ended on
-- the games' clock, and all the time that has been lost to outages is the most that the wall's was ahead.
-- So this is the latest moment at which it can have ended.
UPDATE games SET ended = (SELECT coalesce((SELECT max(at) FROM events WHERE game = games.id) + lost, beat) FROM clock)
	WHERE ended IS NOT NULL AND winner IS NULL;

-- Nor did it end after any game whose end is known.
UPDATE games SET ended = (SELECT min(ended) FROM games WHERE winner IS NOT NULL)
	WHERE winner IS NULL AND ended > (SELECT min(ended) FROM games WHERE winner IS NOT NULL);

ALTER TABLE clock ADD COLUMN starts BIGINT NOT NULL DEFAULT 0; -- of a server on this SQLite file

-- A player over SSH has no data folder, so the server keeps what that would.
ALTER TABLE players ADD COLUMN seen BIGINT NOT NULL DEFAULT 0; -- their last key, on the wall's clock
UPDATE players SET seen = (SELECT beat FROM clock);

CREATE TABLE dailies (
	player TEXT NOT NULL,
	day    TEXT NOT NULL,
	record TEXT NOT NULL, -- of the first try
	closed BOOLEAN NOT NULL,
	sunk   BOOLEAN NOT NULL,
	PRIMARY KEY (player, day)
);
