-- A dump of a database with schema version 4, which loads into SQLite or PostgreSQL.
CREATE TABLE clock (
	beat BIGINT NOT NULL,
	lost BIGINT NOT NULL
, withdrawn BIGINT NOT NULL DEFAULT 0, starts BIGINT NOT NULL DEFAULT 0);
INSERT INTO "clock" VALUES(1798941828945,0,0,1);
CREATE TABLE dailies (
	player TEXT NOT NULL,
	day    TEXT NOT NULL,
	record TEXT NOT NULL, -- of the first try
	closed BOOLEAN NOT NULL,
	sunk   BOOLEAN NOT NULL,
	PRIMARY KEY (player, day)
);
INSERT INTO "dailies" VALUES('#h2hbmlpcmdlecwof','2027-01-03','battleship record 2
daily 2027-01-03
id 20270103-020259-a1f5
date 2027-01-03T02:02:59Z
rules classic
player 1 human
player 2 computer daily
first 1
seed 0
time 0s

2 place Battleship D3-H3
2 place Cruiser F9-I9
2 place Submarine A7-C7
2 place Frigate C9-E9
2 place Destroyer H4-I4
1 fire A1   # miss
',FALSE,FALSE);
CREATE TABLE events (
	game   TEXT NOT NULL,
	number BIGINT NOT NULL,
	at     BIGINT NOT NULL,
	steps  TEXT NOT NULL,
	PRIMARY KEY (game, number)
);
INSERT INTO "events" VALUES('ftm4jsipbfcaxa3y',1,1798941829085,'1 auto D8-H8 E1-H1 E6-G6 D3-D5 I5-I6
2 fleet E4-E8 D2-G2 A2-A4 D6-D8 F9-F10');
INSERT INTO "events" VALUES('ftm4jsipbfcaxa3y',2,1798941829086,'1 fire A1
2 fire I8');
INSERT INTO "events" VALUES('ftm4jsipbfcaxa3y',3,1798941829087,'1 resign');
INSERT INTO "events" VALUES('pnzijfe6rcurq3tg',1,1798941829106,'2 fleet E3-I3 E1-H1 F4-F6 B9-D9 C4-C5');
INSERT INTO "events" VALUES('vkfeyjw2gclqxggu',1,1798941771149,'1 auto B2-B3 A4-C4');
INSERT INTO "events" VALUES('vkfeyjw2gclqxggu',2,1798941773176,'2 join #h2hbmlpcmdlecwof
2 asked');
INSERT INTO "events" VALUES('vkfeyjw2gclqxggu',3,1798941773179,'2 auto C1-D1 B2-B4');
INSERT INTO "events" VALUES('vkfeyjw2gclqxggu',4,1798941774171,'2 away');
INSERT INTO "events" VALUES('vkfeyjw2gclqxggu',5,1798941774681,'1 fire A1');
INSERT INTO "events" VALUES('vkfeyjw2gclqxggu',6,1798941781860,'1 away');
INSERT INTO "events" VALUES('vkfeyjw2gclqxggu',7,1798941806905,'2 timeout');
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
INSERT INTO "games" VALUES('vkfeyjw2gclqxggu',1798941770943,'rows=4 cols=4 fleet=Destroyer:2,Submarine:3 touch=yes firing=single announce=sunk',9000078777528495,30,'','ebbpsg4zpedgdgr3','#3gd3bwfeshh4xjd2','#h2hbmlpcmdlecwof',NULL,NULL,'',1,'',1798941806905,1);
INSERT INTO "games" VALUES('ftm4jsipbfcaxa3y',1798941829082,'rows=10 cols=10 fleet=Battleship:5,Cruiser:4,Submarine:3,Frigate:3,Destroyer:2 touch=yes firing=single announce=sunk',8791473203557567,604800,'easy',NULL,'#vlu7wliny3hxm73s','easy',NULL,NULL,'',1,'',1798941829087,2);
INSERT INTO "games" VALUES('pnzijfe6rcurq3tg',1798941829104,'rows=10 cols=10 fleet=Battleship:5,Cruiser:4,Submarine:3,Frigate:3,Destroyer:2 touch=yes firing=single announce=sunk',1693384359430971,604800,'medium',NULL,'#x3eyqzg3ukeps6ta','',NULL,1800756231104,'',1,'',NULL,NULL);
CREATE TABLE migrations (number BIGINT PRIMARY KEY);
INSERT INTO "migrations" VALUES(1);
INSERT INTO "migrations" VALUES(2);
INSERT INTO "migrations" VALUES(3);
INSERT INTO "migrations" VALUES(4);
CREATE TABLE players (
	name_key   TEXT PRIMARY KEY, -- the name, with its case folded
	name       TEXT NOT NULL,
	token_hash TEXT NOT NULL UNIQUE
, id TEXT NOT NULL DEFAULT '', ssh_key TEXT NOT NULL DEFAULT '', seen BIGINT NOT NULL DEFAULT 0);
INSERT INTO "players" VALUES('bo lee','Bo Lee','4ea194d93e62044b29acbd76666f99035dfa7562fed303b1b16270a96dac49d3','#3gd3bwfeshh4xjd2','',0);
INSERT INTO "players" VALUES('ann','Ann','ed1b46cd4fceb7269a5b457525001930e22c44247d9c59ca76617bf042b9b9f7','#h2hbmlpcmdlecwof','SHA256:z60Y3ZVt8Y1csqnLbPX1xCsFX+/JmwBERFmCTMur1lo',1798941827298);
INSERT INTO "players" VALUES('old','Old','acc19c9435204ff4007a5f7130dc0c0bfd95e026b8ed0dee2fc9eff144362c16','#vlu7wliny3hxm73s','',0);
INSERT INTO "players" VALUES('cy van lee','Cy van Lee','6f3d6cd00f335fd166252341c4808c5133ef0f1cab3176f904fb51068fb28951','#x3eyqzg3ukeps6ta','',0);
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
