BEGIN TRANSACTION;
CREATE TABLE upstairs_days (
	day INTEGER NOT NULL, 
	PRIMARY KEY (day)
);
INSERT INTO "upstairs_days" VALUES(20833);
CREATE TABLE upstairs_moves (
	room TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	move TEXT NOT NULL, 
	PRIMARY KEY (room, number), 
	FOREIGN KEY(room) REFERENCES upstairs_rooms (id) ON DELETE CASCADE
);
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',1,'place a1');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',2,'place j1');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',3,'place i1');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',4,'roll 2 1 / 5 1 4');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',5,'agent 5 f5');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',6,'agent 4 j3');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',7,'agent 1 j1');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',8,'guard c18 a18');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',9,'roll 6 2 / 2 5 5');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',10,'agent 5 j6');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',11,'guard g15 d15');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',12,'agent 5 i3');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',13,'guard d15 a14');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',14,'agent 2 h5');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',15,'guard a14 g15');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',16,'roll 1 4 / 1 3 1');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',17,'agent 3 i5');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',18,'guard g15 e15');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',19,'agent 1 g5');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',20,'guard e15 a14');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',21,'agent 1 i6');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',22,'guard a18 e17');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',23,'roll 5 5 / 2 3 3');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',24,'agent 3 j6');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',25,'guard e17 d17');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',26,'agent 3 f6');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',27,'guard d17 c15');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',28,'agent 2 i6');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',29,'guard c15 f13');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',30,'roll 1 1 / 3 6 1');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',31,'agent 6 j8');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',32,'agent 3 f6');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',33,'agent 1 i6');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',34,'guard f13 e14');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',35,'roll 4 5 / 6 4 4');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',36,'agent 6 k7');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',37,'guard e14 h13');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',38,'agent 4 f7');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',39,'guard h13 l12');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',40,'agent 4 f8');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',41,'guard l18 g18');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',42,'roll 4 5 / 5 4 3');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',43,'agent 5 g9');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',44,'guard l12 h12');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',45,'agent 4 j8');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',46,'guard h21 g20');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',47,'agent 3 l9');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',48,'guard h12 b13');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',49,'roll 3 6 / 2 5 2');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',50,'agent 2 l8');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',51,'guard a14 h16');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',52,'agent 5 k11');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',53,'guard b13 d16');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',54,'agent 2 i9');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',55,'guard g18 b18');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',56,'roll 2 1 / 1 4 4');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',57,'agent 1 l11');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',58,'guard d16 b15');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',59,'agent 4 i11');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',60,'agent 4 h8');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',61,'roll 4 3 / 3 6 3');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',62,'agent 6 c14');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',63,'guard h16 g16');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',64,'agent 3 k8');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',65,'guard b18 d15');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',66,'agent 3 l14');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',67,'guard g16 c15');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',68,'roll 5 5 / 5 1 1');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',69,'agent 1 l8');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',70,'guard b15 g12');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',71,'agent 1 k14');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',72,'guard d15 j17');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',73,'agent 5 h14');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',74,'guard j17 i16');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',75,'roll 1 1 / 4 3 6');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',76,'agent 6 e14');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',77,'agent 4 k15');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',78,'agent 3 l11');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',79,'roll 4 2 / 1 2 4');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',80,'agent 4 j18');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',81,'guard g12 i12');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',82,'agent 2 l13');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',83,'guard c15 a17');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',84,'agent 1 d14');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',85,'guard a17 b14');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',86,'roll 5 5 / 1 1 3');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',87,'agent 3 k15');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',88,'guard b14 g13');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',89,'agent 1 c14');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',90,'guard g13 b10');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',91,'agent 1 i18');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',92,'guard i12 k7');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',93,'roll 3 3 / 5 4 6');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',94,'agent 6 g16');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',95,'agent 5 h20');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',96,'guard i16 j16');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',97,'agent 4 j18');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',98,'guard g20 e20');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',99,'roll 4 3 / 6 5 1');
INSERT INTO "upstairs_moves" VALUES('0123456789abcdef0123',100,'agent 5 e21');
INSERT INTO "upstairs_moves" VALUES('123456789abcdef01234',1,'place a1');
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
INSERT INTO "upstairs_rooms" VALUES('0123456789abcdef0123','0123456789abcdef0123','0123456789abcdef0123','76b7e4422b33017fd84578ba8ff45ac7','[]','[{"name": "Ada", "bot": null, "holder": "42492da06234ad0ac76f5d5debdb6d1a"}, {"name": "J\u00fcrgen", "bot": null, "holder": "efbe42620ff99f5929a6316de76740a3"}, {"name": "", "bot": "club", "holder": null}]',0,NULL,'123456789abcdef01234',8,1800000000.0,'format = 1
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
',1,NULL,'[{"seat": 2, "visitor": "2bc3a47fe2deed4e05a0beb6851cbc94", "name": "Cleo", "by": null}]');
INSERT INTO "upstairs_rooms" VALUES('123456789abcdef01234','0123456789abcdef0123','KRT47M','76b7e4422b33017fd84578ba8ff45ac7','[]','[{"name": "J\u00fcrgen", "bot": null, "holder": "efbe42620ff99f5929a6316de76740a3"}, {"name": "", "bot": "club", "holder": null}, {"name": "Ada", "bot": null, "holder": "42492da06234ad0ac76f5d5debdb6d1a"}]',0,NULL,NULL,6,1800000000.0,'format = 1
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
',1,'{"seat": 0, "reply": "refused", "by": 2}','[{"seat": 1, "visitor": "2bc3a47fe2deed4e05a0beb6851cbc94", "name": "Cleo", "by": null}]');
CREATE TABLE upstairs_schema (
	version INTEGER NOT NULL
);
INSERT INTO "upstairs_schema" VALUES(2);
CREATE TABLE upstairs_visits (
	room TEXT NOT NULL, 
	visitor TEXT NOT NULL, 
	seen DOUBLE NOT NULL, 
	since DOUBLE NOT NULL, 
	PRIMARY KEY (room, visitor), 
	FOREIGN KEY(room) REFERENCES upstairs_rooms (id) ON DELETE CASCADE
);
INSERT INTO "upstairs_visits" VALUES('0123456789abcdef0123','42492da06234ad0ac76f5d5debdb6d1a',1800000000.0,1800000000.0);
INSERT INTO "upstairs_visits" VALUES('0123456789abcdef0123','efbe42620ff99f5929a6316de76740a3',1800000000.0,1800000000.0);
INSERT INTO "upstairs_visits" VALUES('0123456789abcdef0123','2bc3a47fe2deed4e05a0beb6851cbc94',1800000000.0,1800000000.0);
INSERT INTO "upstairs_visits" VALUES('123456789abcdef01234','42492da06234ad0ac76f5d5debdb6d1a',1800000000.0,1800000000.0);
INSERT INTO "upstairs_visits" VALUES('123456789abcdef01234','efbe42620ff99f5929a6316de76740a3',1800000000.0,1800000000.0);
CREATE TABLE upstairs_wrong_codes (
	tried DOUBLE NOT NULL, 
	browser TEXT NOT NULL
);
INSERT INTO "upstairs_wrong_codes" VALUES(1800000000.0,'ffffffffffffffffffffffffffffffff');
CREATE INDEX ix_upstairs_rooms_opened ON upstairs_rooms (opened);
CREATE INDEX ix_upstairs_rooms_series ON upstairs_rooms (series);
COMMIT;
