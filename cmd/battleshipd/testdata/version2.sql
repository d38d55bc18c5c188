-- A dump of a database with schema version 2, which loads into SQLite or PostgreSQL.
CREATE TABLE clock (
	beat BIGINT NOT NULL,
	lost BIGINT NOT NULL
, withdrawn BIGINT NOT NULL DEFAULT 0);
INSERT INTO "clock" VALUES(1798216009148,0,2);
CREATE TABLE entrants (
	tournament TEXT NOT NULL,
	name       TEXT NOT NULL,
	heard      BIGINT NOT NULL,
	PRIMARY KEY (tournament, name)
);
INSERT INTO "entrants" VALUES('d4rm3m','Ann',1798216008864);
INSERT INTO "entrants" VALUES('d4rm3m','Bo',0);
CREATE TABLE events (
	game   TEXT NOT NULL,
	number BIGINT NOT NULL,
	at     BIGINT NOT NULL,
	steps  TEXT NOT NULL,
	PRIMARY KEY (game, number)
);
INSERT INTO "events" VALUES('d4rm3m',1,1798216008801,'{"enter":"Ann","at_once":1}');
INSERT INTO "events" VALUES('d4rm3m',2,1798216008826,'{"enter":"Bo","at_once":1}');
INSERT INTO "events" VALUES('d4rm3m',3,1798216008838,'{"phase":"playing"}');
INSERT INTO "events" VALUES('d4rm3m',4,1798216008840,'{"begin":[0]}');
INSERT INTO "events" VALUES('d4rm3m',5,1798216008842,'{"results":[{"series":0,"winner":0,"loser":1,"shots":3}]}');
INSERT INTO "events" VALUES('d4rm3m',6,1798216008843,'{"begin":[0]}');
INSERT INTO "events" VALUES('d4rm3m',7,1798216008845,'{"results":[{"series":0,"winner":1,"loser":0,"shots":2}]}');
INSERT INTO "events" VALUES('d4rm3m',8,1798216008850,'{"remove":"Bo"}');
INSERT INTO "events" VALUES('d4rm3m',9,1798216008850,'{"walkovers":[{"series":2,"reasons":["","not played: removed by the admin"]},{"series":4,"reasons":["","not played: removed by the admin"]},{"series":5,"reasons":["","not played: removed by the admin"]}]}');
INSERT INTO "events" VALUES('d4rm3m',10,1798216008865,'{"begin":[1]}');
INSERT INTO "events" VALUES('pyz3yzehqqkbv5oc',1,1798216008842,'1 fleet B1-B2
2 fleet A2-B2
1 fire B1
2 fire B1
1 fire A2
2 fire A1
1 fire B2');
INSERT INTO "events" VALUES('s527dmpxbfeb2pu4',1,1798216008844,'2 fleet A2-B2
1 fleet A1-B1
2 fire B1
1 fire A2
2 fire A1');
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
, tournament TEXT NOT NULL DEFAULT '', starter BIGINT NOT NULL DEFAULT 1);
INSERT INTO "games" VALUES('pyz3yzehqqkbv5oc',1798216008840,'classic size=2x2 fleet=Tug:2',5408864872726707,60,'hard',NULL,'easy','hard',NULL,NULL,'d4rm3m',1);
INSERT INTO "games" VALUES('s527dmpxbfeb2pu4',1798216008843,'classic size=2x2 fleet=Tug:2',3284470021804937,60,'hard',NULL,'easy','hard',NULL,NULL,'d4rm3m',2);
INSERT INTO "games" VALUES('jnbrmddqmbqduaos',1798216008865,'classic size=2x2 fleet=Tug:2',6028857848882171,60,'easy',NULL,'Ann','easy',NULL,1798216188865,'d4rm3m',2);
CREATE TABLE migrations (number BIGINT PRIMARY KEY);
INSERT INTO "migrations" VALUES(1);
INSERT INTO "migrations" VALUES(2);
CREATE TABLE players (
	name_key   TEXT PRIMARY KEY, -- the name, with its case folded
	name       TEXT NOT NULL,
	token_hash TEXT NOT NULL UNIQUE
);
INSERT INTO "players" VALUES('ann','Ann','0b05014363f63d796437213cdae60288e8ff51d9fa3c341764dda6b08a99c9c6');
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
INSERT INTO "tournaments" VALUES('d4rm3m',1798216008642,'Spring cup','classic size=2x2 fleet=Tug:2',7719710959330809,2,60,'easy hard ','playing');
CREATE INDEX games_to_check ON games (check_at) WHERE check_at IS NOT NULL;
CREATE INDEX open_games_by_first ON games (first) WHERE check_at IS NOT NULL;
CREATE INDEX open_games_by_second ON games (second) WHERE check_at IS NOT NULL;
CREATE INDEX tournaments_by_phase ON tournaments (phase);
CREATE INDEX open_games_by_tournament ON games (tournament) WHERE check_at IS NOT NULL;
