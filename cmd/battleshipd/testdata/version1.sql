-- A dump of a database with schema version 1, which loads into SQLite or PostgreSQL.
CREATE TABLE clock (
	beat BIGINT NOT NULL,
	lost BIGINT NOT NULL
);
INSERT INTO "clock" VALUES(1798209033232,0);
CREATE TABLE events (
	game   TEXT NOT NULL,
	number BIGINT NOT NULL,
	at     BIGINT NOT NULL,
	steps  TEXT NOT NULL,
	PRIMARY KEY (game, number)
);
INSERT INTO "events" VALUES('d7hokfazy6ygruxv',1,1798209033438,'1 fleet A3-B3 B4-D4
2 fleet A4-B4 A1-C1');
INSERT INTO "events" VALUES('d7hokfazy6ygruxv',2,1798209033440,'1 fire A1 B2
2 fire C2 A3');
INSERT INTO "events" VALUES('d7hokfazy6ygruxv',3,1798209033442,'1 resign');
INSERT INTO "events" VALUES('tq2ybhjq2xkx5ble',1,1798209033424,'2 join Bo');
INSERT INTO "events" VALUES('tq2ybhjq2xkx5ble',2,1798209033427,'1 fleet A2-B2 B3-D3');
INSERT INTO "events" VALUES('tq2ybhjq2xkx5ble',3,1798209033429,'2 fleet B1-B2 A4-C4');
INSERT INTO "events" VALUES('tq2ybhjq2xkx5ble',4,1798209033431,'1 fire A1');
INSERT INTO "events" VALUES('tq2ybhjq2xkx5ble',5,1798209033433,'2 fire A1');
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
	seek     TEXT UNIQUE,
	check_at BIGINT
);
INSERT INTO "games" VALUES('tq2ybhjq2xkx5ble',1798209033422,'rows=4 cols=4 fleet=Destroyer:2,Submarine:3 touch=yes firing=single announce=sunk',5453877024683937,120,'','h6mc4oxue42lj4u4','Ann','Bo',NULL,1798209155424);
INSERT INTO "games" VALUES('d7hokfazy6ygruxv',1798209033436,'rows=4 cols=4 fleet=Destroyer:2,Submarine:3 touch=yes firing=salvo announce=sunk',1644994546931389,604800,'easy',NULL,'Ann','easy',NULL,NULL);
CREATE TABLE migrations (number BIGINT PRIMARY KEY);
INSERT INTO "migrations" VALUES(1);
CREATE TABLE players (
	name_key   TEXT PRIMARY KEY,
	name       TEXT NOT NULL,
	token_hash TEXT NOT NULL UNIQUE
);
INSERT INTO "players" VALUES('ann','Ann','cc607cffb7dc81225bb077e4d19bf0cd81833cfab1f77635d744ebcd19e7e99b');
INSERT INTO "players" VALUES('bo','Bo','06dc26549bf41c79f576526996f03e1cbd4c6c08f4e0243106477a31b329654a');
CREATE INDEX games_to_check ON games (check_at) WHERE check_at IS NOT NULL;
CREATE INDEX open_games_by_first ON games (first) WHERE check_at IS NOT NULL;
CREATE INDEX open_games_by_second ON games (second) WHERE check_at IS NOT NULL;
