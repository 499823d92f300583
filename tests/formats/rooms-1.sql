BEGIN TRANSACTION;
CREATE TABLE upstairs_moves (
	room TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	move TEXT NOT NULL, 
	PRIMARY KEY (room, number), 
	FOREIGN KEY(room) REFERENCES upstairs_rooms (id) ON DELETE CASCADE
);
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',1,'place a1');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',2,'place k1');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',3,'place b1');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',4,'roll 1 2 / 3 4 5');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',5,'agent 3 d1');
CREATE TABLE upstairs_rooms (
	id TEXT NOT NULL, 
	series TEXT NOT NULL, 
	code TEXT NOT NULL, 
	host TEXT NOT NULL, 
	rules JSON NOT NULL, 
	seats JSON NOT NULL, 
	takebacks INTEGER NOT NULL, 
	request JSON, 
	rematch TEXT, 
	revision INTEGER NOT NULL, 
	opened DOUBLE NOT NULL, 
	layout TEXT NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (code)
);
INSERT INTO "upstairs_rooms" VALUES('0123456789abcdef0123','0123456789abcdef0123','KRT47M','42492da06234ad0ac76f5d5debdb6d1a','["backtracking"]','[{"name": "Ada", "bot": null, "holder": "42492da06234ad0ac76f5d5debdb6d1a"}, {"name": "J\u00fcrgen", "bot": null, "holder": "efbe42620ff99f5929a6316de76740a3"}, {"name": "", "bot": "club", "holder": null}]',0,'{"seat": 0, "moves": 4, "waits_for": [1]}',NULL,2,1800000000.0,'format = 1
name = "Headquarters"
grid = [
  ["Balcony", "Archive", "Garage"],
  ["Atrium", "Laboratory", "Express"],
  ["Lobby", "Vault", "Casino"],
]
guards = ["c18", "g15", "h21", "l18"]

[cards.Balcony]
stairs = ["a1-b2-c3-d4-c5-b6"]
escalators = ["c4-a2"]

[cards.Archive]
stairs = ["c1-b2-a3", "c3-b4", "c4-d5", "b5-a6"]

[cards.Garage]
stairs = ["d4-c5-b6"]
escalators = ["c3-a5"]
lifts = ["d1-d3"]

[cards.Atrium]
stairs = ["b2-a3", "b4-c5-d6"]
escalators = ["d1-a4"]

[cards.Laboratory]
stairs = ["d2-c3-b4-a5"]
lifts = ["a1-a2", "d5-d6"]

[cards.Express]
stairs = ["a3-b4-c5"]
lifts = ["d1-d6"]

[cards.Lobby]
stairs = ["a1-b2-c3-d4"]
lifts = ["a4-a6"]

[cards.Vault]
stairs = ["a1-b2", "b3-b4-b5"]
lifts = ["a5-a6"]

[cards.Casino]
stairs = ["b1-c2-d3", "a5-b6"]
escalators = ["a3-c5", "c4-a2"]
');
CREATE TABLE upstairs_schema (
	version INTEGER NOT NULL
);
INSERT INTO "upstairs_schema" VALUES(1);
CREATE TABLE upstairs_visits (
	room TEXT NOT NULL, 
	visitor TEXT NOT NULL, 
	seen DOUBLE NOT NULL, 
	PRIMARY KEY (room, visitor), 
	FOREIGN KEY(room) REFERENCES upstairs_rooms (id) ON DELETE CASCADE
);
INSERT INTO "upstairs_visits" VALUES('0123456789abcdef0123','42492da06234ad0ac76f5d5debdb6d1a',1800000000.0);
CREATE TABLE upstairs_wrong_codes (
	tried DOUBLE NOT NULL
);
INSERT INTO "upstairs_wrong_codes" VALUES(1800000000.0);
CREATE INDEX ix_upstairs_rooms_opened ON upstairs_rooms (opened);
COMMIT;
