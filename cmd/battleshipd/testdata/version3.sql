-- A dump of a database with schema version 3, which loads into SQLite or PostgreSQL.
CREATE TABLE clock (
	beat BIGINT NOT NULL,
	lost BIGINT NOT NULL
, withdrawn BIGINT NOT NULL DEFAULT 0);
INSERT INTO "clock" VALUES(1798578021516,0,0);
CREATE TABLE events (
	game   TEXT NOT NULL,
	number BIGINT NOT NULL,
	at     BIGINT NOT NULL,
	steps  TEXT NOT NULL,
	PRIMARY KEY (game, number)
);
INSERT INTO "events" VALUES('3d6igzxcqdejcfbt',1,1798577964707,'2 fleet C2-C3 B4-D4
1 fleet A3-B3 B1-D1
2 fire A1
1 fire A1
2 fire A2
1 fire D1
2 fire D2
1 fire A3
2 fire C1
1 fire D3
2 fire D1
1 fire C3
2 fire B1
1 fire C2
2 fire C4
1 fire A4
2 fire C3
1 fire C4
2 fire D4
1 fire B2
2 fire A4
1 fire D2
2 fire B3
1 fire D4
2 fire A3');
INSERT INTO "events" VALUES('4jsa53haegfstwwm',1,1798577964702,'1 fleet D3-D4 B2-B4
2 fleet A2-B2 A4-C4
1 fire B4
2 fire B4
1 fire B1
2 fire C4
1 fire A4
2 fire B3
1 fire D3
2 fire B2
1 fire B3
2 fire A1
1 fire A3
2 fire D2
1 fire C3
2 fire C2
1 fire D4
2 fire D3
1 fire C2
2 fire C3
1 fire B2
2 fire D4');
INSERT INTO "events" VALUES('576fvanhiogkpiic',1,1798577964545,'2 join #ries5a6bkz53vgm4
2 asked');
INSERT INTO "events" VALUES('576fvanhiogkpiic',2,1798577964553,'1 fleet A1-A2 B1-B3');
INSERT INTO "events" VALUES('576fvanhiogkpiic',3,1798577964558,'2 fleet A1-A2 B1-B3');
INSERT INTO "events" VALUES('576fvanhiogkpiic',4,1798577964561,'1 fire A1');
INSERT INTO "events" VALUES('576fvanhiogkpiic',5,1798577964565,'2 resign');
INSERT INTO "events" VALUES('576fvanhiogkpiic',6,1798577964573,'2 say gg');
INSERT INTO "events" VALUES('576fvanhiogkpiic',7,1798577964577,'1 offer');
INSERT INTO "events" VALUES('576fvanhiogkpiic',8,1798577964585,'1 withdraw');
INSERT INTO "events" VALUES('i26dpn2q73iwiq5x',1,1798577964582,'2 join #ries5a6bkz53vgm4
2 asked hdibwnyzf2s7wdw2');
INSERT INTO "events" VALUES('i26dpn2q73iwiq5x',2,1798577964592,'1 draft C1-C2 -');
INSERT INTO "events" VALUES('spxxpp',1,1798577964693,'{"phase":"playing"}');
INSERT INTO "events" VALUES('spxxpp',2,1798577964695,'{"begin":[0]}');
INSERT INTO "events" VALUES('spxxpp',3,1798577964704,'{"results":[{"series":0,"winner":1,"loser":0,"shots":10}]}');
INSERT INTO "events" VALUES('spxxpp',4,1798577964705,'{"begin":[0]}');
INSERT INTO "events" VALUES('spxxpp',5,1798577964714,'{"results":[{"series":0,"winner":1,"loser":0,"shots":12}]}');
INSERT INTO "events" VALUES('spxxpp',6,1798577964714,'{"phase":"over"}');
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
, tournament TEXT NOT NULL DEFAULT '', starter BIGINT NOT NULL DEFAULT 1, previous TEXT NOT NULL DEFAULT '', ended BIGINT, winner BIGINT);
INSERT INTO "games" VALUES('576fvanhiogkpiic',1798577964534,'rows=4 cols=4 fleet=Destroyer:2,Submarine:3 touch=yes firing=single announce=sunk',7378996591769008,86400,'','tmbupz33xic3utba','#pztilugcyubjah5f','#ries5a6bkz53vgm4',NULL,NULL,'',1,'',1798577964565,1);
INSERT INTO "games" VALUES('i26dpn2q73iwiq5x',1798577964576,'rows=4 cols=4 fleet=Destroyer:2,Submarine:3 touch=yes firing=single announce=sunk',4991189384819942,86400,'',NULL,'#pztilugcyubjah5f','#ries5a6bkz53vgm4',NULL,1798664366582,'',2,'576fvanhiogkpiic',NULL,NULL);
INSERT INTO "games" VALUES('4jsa53haegfstwwm',1798577964695,'beginner',4688307808004818,10,'hard',NULL,'easy','hard',NULL,NULL,'spxxpp',1,'',1798577964702,2);
INSERT INTO "games" VALUES('3d6igzxcqdejcfbt',1798577964705,'beginner',8192805541221307,10,'hard',NULL,'easy','hard',NULL,NULL,'spxxpp',2,'',1798577964708,2);
CREATE TABLE migrations (number BIGINT PRIMARY KEY);
INSERT INTO "migrations" VALUES(1);
INSERT INTO "migrations" VALUES(2);
INSERT INTO "migrations" VALUES(3);
CREATE TABLE players (
	name_key   TEXT PRIMARY KEY, -- the name, with its case folded
	name       TEXT NOT NULL,
	token_hash TEXT NOT NULL UNIQUE
, id TEXT NOT NULL DEFAULT '', ssh_key TEXT NOT NULL DEFAULT '');
INSERT INTO "players" VALUES('ann','Ann','5e48f3b4a6bd19c4656186f287bdcb3ebdedd4d13a8acb3af80c3ac40417db8b','#pztilugcyubjah5f','');
INSERT INTO "players" VALUES('bo','Bo','77b1efd0fb977ac92e63db48cbd6b36d5a89db05e1853fd892accccac47cdfb1','#ries5a6bkz53vgm4','');
CREATE TABLE "presence" (
	log TEXT NOT NULL,
	player       TEXT NOT NULL,
	heard      BIGINT NOT NULL,
	PRIMARY KEY (log, player)
);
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
, heard BIGINT NOT NULL DEFAULT 0, resumed BIGINT NOT NULL DEFAULT 0, cancelled BOOLEAN);
INSERT INTO "tournaments" VALUES('spxxpp',1798577964652,'Cup','beginner',4262341862207141,2,10,'easy hard ','over',0,0,FALSE);
CREATE TABLE withdrawn_tokens (token_hash TEXT PRIMARY KEY);
CREATE INDEX games_to_check ON games (check_at) WHERE check_at IS NOT NULL;
CREATE INDEX open_games_by_first ON games (first) WHERE check_at IS NOT NULL;
CREATE INDEX open_games_by_second ON games (second) WHERE check_at IS NOT NULL;
CREATE INDEX tournaments_by_phase ON tournaments (phase);
CREATE INDEX open_games_by_tournament ON games (tournament) WHERE check_at IS NOT NULL;
CREATE UNIQUE INDEX players_by_id ON players (id);
CREATE INDEX finished_games_by_first ON games (first, ended) WHERE ended IS NOT NULL;
CREATE INDEX finished_games_by_second ON games (second, ended) WHERE ended IS NOT NULL;
CREATE INDEX finished_games_by_tournament ON games (tournament, ended) WHERE ended IS NOT NULL;
