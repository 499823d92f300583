BEGIN TRANSACTION;
CREATE TABLE upstairs_classes (
	id TEXT NOT NULL, 
	code TEXT NOT NULL, 
	title TEXT NOT NULL, 
	lessons TEXT NOT NULL, 
	opener TEXT NOT NULL, 
	day INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (code)
);
INSERT INTO "upstairs_classes" VALUES('42492da06234ad0ac76f5d5debdb6d1a','KRT47M','7b','start/04-lifts','bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb',1,10);
CREATE TABLE upstairs_days (
	day INTEGER NOT NULL, 
	PRIMARY KEY (day)
);
INSERT INTO "upstairs_days" VALUES(20818);
CREATE TABLE upstairs_moves (
	room TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	move TEXT NOT NULL, 
	PRIMARY KEY (room, number), 
	FOREIGN KEY(room) REFERENCES upstairs_rooms (id) ON DELETE CASCADE
);
CREATE TABLE upstairs_pupils (
	class_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	results TEXT NOT NULL, 
	in_hand TEXT NOT NULL, 
	since DOUBLE NOT NULL, 
	seen DOUBLE NOT NULL, 
	PRIMARY KEY (class_id, id), 
	FOREIGN KEY(class_id) REFERENCES upstairs_classes (id) ON DELETE CASCADE
);
INSERT INTO "upstairs_pupils" VALUES('42492da06234ad0ac76f5d5debdb6d1a','690b70c9b269f4ba77860ca5a4d949ce','Ada','{"tasks": {"lifts-ride": {"stars": 2, "hints": 2, "wrong": []}, "lifts-cabin-taken": {"stars": 0, "hints": 0, "wrong": ["shaft-blocked|edd56acdd076||a11 b16||a11|3|a12"]}}, "check": "1111011111", "towers": ["format = 1\nname = \"School\"\ngrid = [\n  [\"Library\", \"Attic\", \"Studio\"],\n  [\"Gallery\", \"Office\", \"Canteen\"],\n  [\"Hall\", \"Landing\", \"Arcade\"],\n]\n\n[cards.Library]\nstairs = [\"d1-c2-d3-c4-d5-c6\"]\nlifts = [\"b1-b4\"]\n\n[cards.Attic]\nstairs = [\"a1-b2-c3-d4\", \"b4-a5-b6\"]\n\n[cards.Studio]\nstairs = [\"a1-b2-c3\"]\nescalators = [\"a3-c6\"]\nlifts = [\"d3-d6\"]\n\n[cards.Gallery]\nstairs = [\"d1-c2-b3-c4\"]\nlifts = [\"b4-b6\"]\n\n[cards.Office]\nstairs = [\"b1-a2-b3-a4\"]\nlifts = [\"c4-c6\"]\n\n[cards.Canteen]\nstairs = [\"d2-c3-d4\", \"b4-c5-d6\"]\nescalators = [\"c1-a4\"]\n\n[cards.Hall]\nstairs = [\"a1-b2-c3-d4\", \"a4-b5-c6\"]\n\n[cards.Landing]\nstairs = [\"d1-c2-b3-a4\", \"c4-b5-a6\"]\n\n[cards.Arcade]\nstairs = [\"a2-b3-a4-b5-a6\"]\nescalators = [\"b1-d4\", \"d6-b4\"]\n"]}','lifts-cabin-taken',1.79870902450348687171e+09,1.79870902450348687171e+09);
INSERT INTO "upstairs_pupils" VALUES('42492da06234ad0ac76f5d5debdb6d1a','c1c3f959f01d082cebf8b3d1f4a4c96e','Jürgen','{"tasks": {"lifts-price": {"stars": 3, "hints": 0, "wrong": []}, "lifts-cabin-taken": {"stars": 0, "hints": 0, "wrong": ["shaft-blocked|edd56acdd076||a11 b16||a11|3|a12"]}}, "check": "", "towers": ["format = 1\nname = \"School\"\ngrid = [\n  [\"Library\", \"Attic\", \"Studio\"],\n  [\"Gallery\", \"Office\", \"Canteen\"],\n  [\"Hall\", \"Landing\", \"Arcade\"],\n]\n\n[cards.Library]\nstairs = [\"d1-c2-d3-c4-d5-c6\"]\nlifts = [\"b1-b4\"]\n\n[cards.Attic]\nstairs = [\"a1-b2-c3-d4\", \"b4-a5-b6\"]\n\n[cards.Studio]\nstairs = [\"a1-b2-c3\"]\nescalators = [\"a3-c6\"]\nlifts = [\"d3-d6\"]\n\n[cards.Gallery]\nstairs = [\"d1-c2-b3-c4\"]\nlifts = [\"b4-b6\"]\n\n[cards.Office]\nstairs = [\"b1-a2-b3-a4\"]\nlifts = [\"c4-c6\"]\n\n[cards.Canteen]\nstairs = [\"d2-c3-d4\", \"b4-c5-d6\"]\nescalators = [\"c1-a4\"]\n\n[cards.Hall]\nstairs = [\"a1-b2-c3-d4\", \"a4-b5-c6\"]\n\n[cards.Landing]\nstairs = [\"d1-c2-b3-a4\", \"c4-b5-a6\"]\n\n[cards.Arcade]\nstairs = [\"a2-b3-a4-b5-a6\"]\nescalators = [\"b1-d4\", \"d6-b4\"]\n"]}','lifts-cabin-taken',1.79870902486443924898e+09,1.79870902486443924898e+09);
CREATE TABLE upstairs_rooms (
	id TEXT NOT NULL, 
	series TEXT NOT NULL, 
	code TEXT NOT NULL, 
	opener TEXT NOT NULL, 
	rules JSON NOT NULL, 
	seats JSON NOT NULL, 
	takebacks INTEGER NOT NULL, 
	request JSON, 
	rematch TEXT, 
	revision INTEGER NOT NULL, 
	opened DOUBLE NOT NULL, 
	layout TEXT NOT NULL, 
	day INTEGER NOT NULL, 
	answer JSON, 
	handovers JSON NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (code)
);
CREATE TABLE upstairs_schema (
	version INTEGER NOT NULL
);
INSERT INTO "upstairs_schema" VALUES(3);
CREATE TABLE upstairs_visits (
	room TEXT NOT NULL, 
	visitor TEXT NOT NULL, 
	seen DOUBLE NOT NULL, 
	since DOUBLE NOT NULL, 
	PRIMARY KEY (room, visitor), 
	FOREIGN KEY(room) REFERENCES upstairs_rooms (id) ON DELETE CASCADE
);
CREATE TABLE upstairs_wrong_codes (
	tried DOUBLE NOT NULL, 
	browser TEXT NOT NULL
);
CREATE INDEX ix_upstairs_rooms_opened ON upstairs_rooms (opened);
CREATE INDEX ix_upstairs_rooms_series ON upstairs_rooms (series);
COMMIT;
