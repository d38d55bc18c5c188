-- A player is known by an id, which is never given to anyone else. Games, events and entrants used
-- to hold names, so each earlier player's name becomes their id, and none of those needs to change.
ALTER TABLE players ADD COLUMN id TEXT NOT NULL DEFAULT '';
UPDATE players SET id = name;
CREATE UNIQUE INDEX players_by_id ON players (id);

ALTER TABLE players ADD COLUMN ssh_key TEXT NOT NULL DEFAULT ''; -- its fingerprint

-- These tell a token that the admin has withdrawn from one that a restored backup never knew.
CREATE TABLE withdrawn_tokens (token_hash TEXT PRIMARY KEY);

ALTER TABLE games ADD COLUMN previous TEXT NOT NULL DEFAULT ''; -- the game that this is a rematch of
ALTER TABLE games ADD COLUMN ended BIGINT;  -- on the wall's clock; null until the game is over
ALTER TABLE games ADD COLUMN winner BIGINT; -- 0 for nobody; null if only the events say
UPDATE games SET ended = began WHERE check_at IS NULL;

CREATE INDEX finished_games_by_first ON games (first, ended) WHERE ended IS NOT NULL;
CREATE INDEX finished_games_by_second ON games (second, ended) WHERE ended IS NOT NULL;
CREATE INDEX finished_games_by_tournament ON games (tournament, ended) WHERE ended IS NOT NULL;

-- When each player last waited on a tournament, or on a game.
ALTER TABLE entrants RENAME TO presence;
ALTER TABLE presence RENAME COLUMN tournament TO log;
ALTER TABLE presence RENAME COLUMN name TO player;

ALTER TABLE tournaments ADD COLUMN heard BIGINT NOT NULL DEFAULT 0;   -- from any entrant
ALTER TABLE tournaments ADD COLUMN resumed BIGINT NOT NULL DEFAULT 0; -- after the last silence
ALTER TABLE tournaments ADD COLUMN cancelled BOOLEAN;                 -- null if only the events say
