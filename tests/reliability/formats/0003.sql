BEGIN TRANSACTION;
CREATE TABLE accounts (
	id INTEGER NOT NULL, 
	player_id INTEGER, 
	table_id INTEGER, 
	balance BIGINT NOT NULL, 
	staked BIGINT NOT NULL, 
	held BIGINT NOT NULL, could_win BIGINT DEFAULT '0' NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT never_overdrawn CHECK (staked >= 0 AND held >= 0 AND balance >= held), 
	FOREIGN KEY(player_id) REFERENCES players (id), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "accounts" VALUES(1,1,NULL,99350,350,250,140850000000);
INSERT INTO "accounts" VALUES(2,2,NULL,100000,0,0,0);
INSERT INTO "accounts" VALUES(3,NULL,3,8500,1500,1000,143500000000);
INSERT INTO "accounts" VALUES(4,NULL,3,8400,800,0,140800000000);
INSERT INTO "accounts" VALUES(5,NULL,3,6000,2500,0,143500000000);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003');
CREATE TABLE attendance (
	player_id INTEGER NOT NULL, 
	table_id INTEGER NOT NULL, 
	night BOOLEAN NOT NULL, 
	PRIMARY KEY (player_id, table_id), 
	FOREIGN KEY(player_id) REFERENCES players (id), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "attendance" VALUES(1,3,1);
INSERT INTO "attendance" VALUES(2,3,1);
CREATE TABLE drills (
	player_id INTEGER NOT NULL, 
	drill TEXT NOT NULL, 
	progress TEXT NOT NULL, 
	PRIMARY KEY (player_id, drill), 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "drills" VALUES(1,'red-dog decisions {}','{"asked":2,"right":1,"streak":1,"best_streak":1,"learnt":0,"recent":[[false,1.0],[true,1.0]],"missed":{"a spread of 4 [] call":{"case":{"topic":"Near the line","bets":{"bet":"10.00"},"hand":["Ah","9c"],"dealer":[],"among":"","choice":null,"gone":[],"meters":{}},"due":3,"known":0}},"topics":{"Near the line":{"asked":2,"right":1}},"answered":[603351046,43247526]}');
CREATE TABLE ledger (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	amount BIGINT NOT NULL, 
	table_id INTEGER, 
	round BIGINT, 
	time DOUBLE NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(account_id) REFERENCES accounts (id), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "ledger" VALUES(1,1,'welcome',100000,NULL,NULL,1.79871592367571783068e+09);
INSERT INTO "ledger" VALUES(2,1,'stake',-100,1,1,1800000000.0);
INSERT INTO "ledger" VALUES(3,1,'stake',-100,1,1,1800000000.0);
INSERT INTO "ledger" VALUES(4,1,'stake',-100,1,2,1800000000.0);
INSERT INTO "ledger" VALUES(5,1,'payout',100,1,2,1800000000.0);
INSERT INTO "ledger" VALUES(6,1,'stake',-100,1,3,1800000000.0);
INSERT INTO "ledger" VALUES(7,1,'stake',-100,1,3,1800000000.0);
INSERT INTO "ledger" VALUES(8,1,'payout',400,1,3,1800000000.0);
INSERT INTO "ledger" VALUES(9,1,'stake',-100,1,4,1800000000.0);
INSERT INTO "ledger" VALUES(10,1,'stake',-100,1,4,1800000000.0);
INSERT INTO "ledger" VALUES(11,1,'stake',-100,2,1,1800000000.0);
INSERT INTO "ledger" VALUES(12,1,'stake',-100,2,1,1800000000.0);
INSERT INTO "ledger" VALUES(13,1,'payout',300,2,1,1800000000.0);
INSERT INTO "ledger" VALUES(14,1,'stake',-100,2,2,1800000000.0);
INSERT INTO "ledger" VALUES(15,1,'stake',-100,2,2,1800000000.0);
INSERT INTO "ledger" VALUES(16,1,'stake',-350,2,3,1800000000.0);
INSERT INTO "ledger" VALUES(17,2,'welcome',100000,NULL,NULL,1.79871592394184923171e+09);
INSERT INTO "ledger" VALUES(18,3,'buy-in',10000,3,NULL,1800000000.0);
INSERT INTO "ledger" VALUES(19,4,'buy-in',10000,3,NULL,1800000000.0);
INSERT INTO "ledger" VALUES(20,5,'buy-in',10000,3,NULL,1800000000.0);
INSERT INTO "ledger" VALUES(21,3,'stake',-1500,3,1,1800000000.0);
INSERT INTO "ledger" VALUES(22,4,'stake',-800,3,1,1800000000.0);
INSERT INTO "ledger" VALUES(23,5,'stake',-1500,3,1,1800000000.0);
INSERT INTO "ledger" VALUES(24,3,'payout',1500,3,1,1800000000.0);
INSERT INTO "ledger" VALUES(25,3,'stake',-1500,3,2,1800000000.0);
INSERT INTO "ledger" VALUES(26,4,'stake',-800,3,2,1800000000.0);
INSERT INTO "ledger" VALUES(27,5,'stake',-1500,3,2,1800000000.0);
INSERT INTO "ledger" VALUES(28,5,'stake',-1000,3,2,1800000000.0);
CREATE TABLE moves (
	player_id INTEGER NOT NULL, 
	request_id TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	version BIGINT NOT NULL, 
	PRIMARY KEY (player_id, request_id), 
	FOREIGN KEY(player_id) REFERENCES players (id)
)
 WITHOUT ROWID

;
INSERT INTO "moves" VALUES(1,'unfinished','9c2270150a8678141343c53a0a95a703',6);
CREATE TABLE players (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	handle TEXT, 
	PRIMARY KEY (id), 
	UNIQUE (handle)
);
INSERT INTO "players" VALUES(1,'North','north');
INSERT INTO "players" VALUES(2,'East','east');
CREATE TABLE plays (
	round_id INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	player_id INTEGER, 
	account_id INTEGER NOT NULL, 
	net BIGINT NOT NULL, 
	PRIMARY KEY (round_id, seat), 
	FOREIGN KEY(round_id) REFERENCES rounds (id), 
	FOREIGN KEY(player_id) REFERENCES players (id), 
	FOREIGN KEY(account_id) REFERENCES accounts (id)
)
 WITHOUT ROWID

;
INSERT INTO "plays" VALUES(1,0,1,1,-200);
INSERT INTO "plays" VALUES(2,0,1,1,0);
INSERT INTO "plays" VALUES(3,0,1,1,200);
INSERT INTO "plays" VALUES(4,0,1,1,-200);
INSERT INTO "plays" VALUES(5,0,1,1,100);
INSERT INTO "plays" VALUES(6,0,1,1,-200);
INSERT INTO "plays" VALUES(7,0,1,3,0);
INSERT INTO "plays" VALUES(7,1,2,4,-800);
INSERT INTO "plays" VALUES(7,2,NULL,5,-1500);
CREATE TABLE recovery_keys (
	player_id INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	PRIMARY KEY (player_id), 
	FOREIGN KEY(player_id) REFERENCES players (id), 
	UNIQUE (digest)
);
INSERT INTO "recovery_keys" VALUES(1,'528cbf055666e4fbb779ee2030567a4d427d51a41c5152960ee454cd550095d1');
CREATE TABLE reveals (
	commitment TEXT NOT NULL, 
	secret TEXT NOT NULL, 
	PRIMARY KEY (commitment)
);
INSERT INTO "reveals" VALUES('0e0fdebfd2717d481f0f864bdfd80b51f47f1a41f7dc2439c285f6245865b7cc','b8c0975217ee3fda29bfe3e05f1ee67e1b0fc2738f8ac78553a85e19187d9c2a');
CREATE TABLE revoked (
	digest TEXT NOT NULL, 
	PRIMARY KEY (digest)
);
INSERT INTO "revoked" VALUES('9510aed7455fb99c612deaf4934dc489ab7255086ceced57d68122c805cf9567');
CREATE TABLE rounds (
	id INTEGER NOT NULL, 
	table_id INTEGER NOT NULL, 
	number BIGINT NOT NULL, 
	record TEXT NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT each_round_once UNIQUE (table_id, number), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "rounds" VALUES(1,1,1,'{"format":1,"game":"red-dog","rules":{"min_bet":"1","max_bet":"500","limits":"none","max_payout":"none","decks":1,"spread_pays":"5-4-2-1","trips_pays":"11","raise_size":"double","penetration":"0.75","side_bets":"none"},"table":1,"round":1,"time":"2027-01-15T08:00:00+00:00","night":false,"shoe":{"commitment":"0e0fdebfd2717d481f0f864bdfd80b51f47f1a41f7dc2439c285f6245865b7cc","seeds":["seed of North"],"secret":null,"position":0,"gone":[]},"cards":["3c","5c","8d"],"seats":[{"bets":{"bet":"1.00"},"choice":"raise","extra":"1.00","house_chose":false,"spare":null,"chair":3,"name":"North","computer":false,"hand":["3c","5c"],"lines":[{"wager":"bet","stake":"1.00","net":"-1.00","reason":"The third card is outside: Bet and Raise lose"},{"wager":"raise","stake":"1.00","net":"-1.00","reason":"The third card is outside: Bet and Raise lose"}],"net":"-2.00"}],"dealer":["8d"],"meters":{}}');
INSERT INTO "rounds" VALUES(2,1,2,'{"format":1,"game":"red-dog","rules":{"min_bet":"1","max_bet":"500","limits":"none","max_payout":"none","decks":1,"spread_pays":"5-4-2-1","trips_pays":"11","raise_size":"double","penetration":"0.75","side_bets":"none"},"table":1,"round":2,"time":"2027-01-15T08:00:00+00:00","night":false,"shoe":{"commitment":"0e0fdebfd2717d481f0f864bdfd80b51f47f1a41f7dc2439c285f6245865b7cc","seeds":["seed of North"],"secret":null,"position":3,"gone":[0,0,0,0,1,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]},"cards":["Qs","Kd"],"seats":[{"bets":{"bet":"1.00"},"choice":null,"extra":"0.00","house_chose":false,"spare":null,"chair":3,"name":"North","computer":false,"hand":["Qs","Kd"],"lines":[{"wager":"bet","stake":"1.00","net":"0.00","reason":"Consecutive cards: a push"}],"net":"0.00"}],"dealer":[],"meters":{}}');
INSERT INTO "rounds" VALUES(3,1,3,'{"format":1,"game":"red-dog","rules":{"min_bet":"1","max_bet":"500","limits":"none","max_payout":"none","decks":2,"spread_pays":"5-4-2-1","trips_pays":"11","raise_size":"double","penetration":"0.5","side_bets":"none"},"table":1,"round":3,"time":"2027-01-15T08:00:00+00:00","night":false,"shoe":{"commitment":"d227012fa02bcf8d302cf15f9beb4416c5117d551679a554609ada830eba8f03","seeds":["seed of North"],"secret":null,"position":0,"gone":[]},"cards":["Qc","5s","9c"],"seats":[{"bets":{"bet":"1.00"},"choice":"raise","extra":"1.00","house_chose":false,"spare":null,"chair":3,"name":"North","computer":false,"hand":["Qc","5s"],"lines":[{"wager":"bet","stake":"1.00","net":"1.00","reason":"The third card is between: a spread of 6 pays 1 to 1"},{"wager":"raise","stake":"1.00","net":"1.00","reason":"The third card is between: a spread of 6 pays 1 to 1"}],"net":"2.00"}],"dealer":["9c"],"meters":{}}');
INSERT INTO "rounds" VALUES(4,1,4,'{"format":1,"game":"red-dog","rules":{"min_bet":"1","max_bet":"500","limits":"none","max_payout":"none","decks":2,"spread_pays":"5-4-2-1","trips_pays":"11","raise_size":"double","penetration":"0.5","side_bets":"none"},"table":1,"round":4,"time":"2027-01-15T08:00:00+00:00","night":false,"shoe":{"commitment":"d227012fa02bcf8d302cf15f9beb4416c5117d551679a554609ada830eba8f03","seeds":["seed of North"],"secret":null,"position":3,"gone":[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0]},"cards":["Ts","3d","3s"],"seats":[{"bets":{"bet":"1.00"},"choice":"raise","extra":"1.00","house_chose":false,"spare":null,"chair":3,"name":"North","computer":false,"hand":["Ts","3d"],"lines":[{"wager":"bet","stake":"1.00","net":"-1.00","reason":"The third card equals one of the two: Bet and Raise lose"},{"wager":"raise","stake":"1.00","net":"-1.00","reason":"The third card equals one of the two: Bet and Raise lose"}],"net":"-2.00"}],"dealer":["3s"],"meters":{}}');
INSERT INTO "rounds" VALUES(5,2,1,'{"format":1,"game":"three-card","rules":{"min_bet":"1","max_bet":"500","limits":"none","max_payout":"none","pair_plus":"40-30-6-4-1","ante_bonus":"5-4-1","qualifier":"Q","ties":"push","face_up":0,"unqualified":"ante-wins","fold_forfeits_pair_plus":true,"ante_required":false,"table_pot":"none","six_card_bonus":"none","prime":"4-3","side_bets":"none"},"table":2,"round":1,"time":"2027-01-15T08:00:00+00:00","night":false,"shoe":{"commitment":"9ccff6c99389799056fc706107ca7880104f0ea2c8c873bd0f60371ea67944b9","seeds":["seed of North"],"secret":"a9aa76eced76dca6009fc203d6f46fe65078ce82345c85cb3e620a6ecb1caa40","position":0,"gone":[]},"cards":["7c","Js","Ts","4s","9s","8d"],"seats":[{"bets":{"ante":"1.00"},"choice":"play","extra":"1.00","house_chose":false,"spare":null,"chair":3,"name":"North","computer":false,"hand":["7c","Ts","9s"],"lines":[{"wager":"ante","stake":"1.00","net":"1.00","reason":"Dealer does not qualify: Ante wins, Play is returned"},{"wager":"play","stake":"1.00","net":"0.00","reason":"Dealer does not qualify: Ante wins, Play is returned"}],"net":"1.00"}],"dealer":["Js","4s","8d"],"meters":{}}');
INSERT INTO "rounds" VALUES(6,2,2,'{"format":1,"game":"three-card","rules":{"min_bet":"1","max_bet":"500","limits":"none","max_payout":"none","pair_plus":"40-30-6-4-1","ante_bonus":"5-4-1","qualifier":"Q","ties":"push","face_up":0,"unqualified":"ante-wins","fold_forfeits_pair_plus":true,"ante_required":false,"table_pot":"none","six_card_bonus":"none","prime":"4-3","side_bets":"none"},"table":2,"round":2,"time":"2027-01-15T08:00:00+00:00","night":false,"shoe":{"commitment":"c43839f53760b492cec510b76ebf2740e5b8dab619795b6ead056eff3112dc8e","seeds":["seed of North"],"secret":"91597f0af438dde616da2a82f154cfa43814b24f0f5ea4d03fea9f5db6e1599e","position":0,"gone":[]},"cards":["8c","7d","6d","3h","9s","7h"],"seats":[{"bets":{"ante":"1.00"},"choice":"play","extra":"1.00","house_chose":false,"spare":null,"chair":3,"name":"North","computer":false,"hand":["8c","6d","9s"],"lines":[{"wager":"ante","stake":"1.00","net":"-1.00","reason":"Dealer has the better hand: Ante and Play lose"},{"wager":"play","stake":"1.00","net":"-1.00","reason":"Dealer has the better hand: Ante and Play lose"}],"net":"-2.00"}],"dealer":["7d","3h","7h"],"meters":{}}');
INSERT INTO "rounds" VALUES(7,3,1,'{"format":1,"game":"three-card","rules":{"min_bet":"1","max_bet":"500","limits":"none","max_payout":"none","pair_plus":"40-30-6-4-1","ante_bonus":"5-4-1","qualifier":"Q","ties":"push","face_up":0,"unqualified":"ante-wins","fold_forfeits_pair_plus":true,"ante_required":false,"table_pot":"5","six_card_bonus":"none","prime":"none","side_bets":"none"},"table":3,"round":1,"time":"2027-01-15T08:00:00+00:00","night":true,"shoe":{"commitment":"d712487d1032ca08b45ee9f1909af88b66f82174d4ab0bcbebe6acb2a1073543","seeds":["seed of North","seed of East",""],"secret":"5ef8f96a3ae1e130bac0e459d40a43255c3d9230f1fa5b4355d451d30163357a","position":0,"gone":[]},"cards":["Ad","7c","4s","Ac","Qc","Kh","3c","5d","2c","2d","7d","4h"],"seats":[{"bets":{"ante":"10.00","pot":"5.00"},"choice":"fold","extra":"0.00","house_chose":false,"spare":null,"chair":0,"name":"North","computer":false,"hand":["Ad","Qc","2c"],"lines":[{"wager":"pot","stake":"5.00","net":"10.00","reason":"The best hand takes the pot"},{"wager":"ante","stake":"10.00","net":"-10.00","reason":"Folded: Ante loses"}],"net":"0.00"},{"bets":{"pair-plus":"3.00","pot":"5.00"},"choice":null,"extra":"0.00","house_chose":false,"spare":null,"chair":1,"name":"East","computer":false,"hand":["7c","Kh","2d"],"lines":[{"wager":"pot","stake":"5.00","net":"-5.00","reason":"A better hand takes the pot"},{"wager":"pair-plus","stake":"3.00","net":"-3.00","reason":"Less than a pair: Pair Plus loses"}],"net":"-8.00"},{"bets":{"ante":"10.00","pot":"5.00"},"choice":"fold","extra":"0.00","house_chose":false,"spare":null,"chair":3,"name":"Computer 1","computer":true,"hand":["4s","3c","7d"],"lines":[{"wager":"pot","stake":"5.00","net":"-5.00","reason":"A better hand takes the pot"},{"wager":"ante","stake":"10.00","net":"-10.00","reason":"Folded: Ante loses"}],"net":"-15.00"}],"dealer":["Ac","5d","4h"],"meters":{}}');
CREATE TABLE tables (
	id INTEGER NOT NULL, 
	link TEXT NOT NULL, 
	code TEXT, 
	home TEXT, 
	version BIGINT NOT NULL, 
	deadline DOUBLE, 
	state TEXT NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (link), 
	UNIQUE (code), 
	UNIQUE (home)
);
INSERT INTO "tables" VALUES(1,'JJBvTNOej-dSoD4CaUbOXQ',NULL,'1:red-dog',9,NULL,'{"game_name":"red-dog","rules":{"min_bet":"1","max_bet":"500","limits":"none","max_payout":"none","decks":2,"spread_pays":"5-4-2-1","trips_pays":"11","raise_size":"double","penetration":"0.5","side_bets":"none"},"next_rules":null,"shared":false,"opener":1,"challenged":null,"former_opener":null,"clock":30,"night":null,"removed":[],"removed_seats":[],"chairs":[null,null,null,{"player":1,"account":1,"name":"North","seed":"seed of North","play":{"bets":{},"choice":null,"extra":"0.00","house_chose":false,"spare":null},"could_win":"0.00","last_bets":{"bet":"1.00"},"away":false,"leaving":false,"known_rules":null},null,null,null],"phase":"betting","paused":false,"closing":false,"shoe_ending":false,"round":5,"deadline":null,"shoe":{"secret":"06aa16c94fcb31af5defffdca6efd46ecaf598776445a8d2d85431500977d867","seeds":["seed of North"],"gone":[0,0,0,0,0,1,0,1,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,1,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0]},"cards":[],"last":{"format":1,"game":"red-dog","rules":{"min_bet":"1","max_bet":"500","limits":"none","max_payout":"none","decks":2,"spread_pays":"5-4-2-1","trips_pays":"11","raise_size":"double","penetration":"0.5","side_bets":"none"},"table":1,"round":4,"time":"2027-01-15T08:00:00+00:00","night":false,"shoe":{"commitment":"d227012fa02bcf8d302cf15f9beb4416c5117d551679a554609ada830eba8f03","seeds":["seed of North"],"secret":null,"position":3,"gone":[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0]},"cards":["Ts","3d","3s"],"seats":[{"bets":{"bet":"1.00"},"choice":"raise","extra":"1.00","house_chose":false,"spare":null,"chair":3,"name":"North","computer":false,"hand":["Ts","3d"],"lines":[{"wager":"bet","stake":"1.00","net":"-1.00","reason":"The third card equals one of the two: Bet and Raise lose"},{"wager":"raise","stake":"1.00","net":"-1.00","reason":"The third card equals one of the two: Bet and Raise lose"}],"net":"-2.00"}],"dealer":["3s"],"meters":{}},"last_accounts":[1],"events":[{"event":{"number":1,"round":3,"kind":"rules","text":"The house rules have changed. Decks: was 1; now 2. Penetration: was 0.75; now 0.5. A new shoe starts.","rules":{"decks":2,"penetration":"0.5"},"yours":false},"about":null,"to_them":null}],"meters":{}}');
INSERT INTO "tables" VALUES(2,'Z2u6CHy1A2H5al2YWlzMHg',NULL,'1:three-card',6,NULL,'{"game_name":"three-card","rules":{"min_bet":"1","max_bet":"500","limits":"none","max_payout":"none","pair_plus":"40-30-6-4-1","ante_bonus":"5-4-1","qualifier":"Q","ties":"push","face_up":0,"unqualified":"ante-wins","fold_forfeits_pair_plus":true,"ante_required":false,"table_pot":"none","six_card_bonus":"none","prime":"4-3","side_bets":"none"},"next_rules":null,"shared":false,"opener":1,"challenged":null,"former_opener":null,"clock":30,"night":null,"removed":[],"removed_seats":[],"chairs":[null,null,null,{"player":1,"account":1,"name":"North","seed":"seed of North","play":{"bets":{"ante":"2.50","pair-plus":"1.00"},"choice":null,"extra":"0.00","house_chose":false,"spare":null},"could_win":"1408500000.00","last_bets":{"ante":"2.50","pair-plus":"1.00"},"away":false,"leaving":false,"known_rules":null},null,null,null],"phase":"choosing","paused":false,"closing":false,"shoe_ending":false,"round":3,"deadline":null,"shoe":{"secret":"b361f85f32887419670b0e65d889219df225d8df0e027b06025fd8abc8a4f95f","seeds":["seed of North"],"gone":[]},"cards":["Js","4s","8d","8h","6h","4h"],"last":{"format":1,"game":"three-card","rules":{"min_bet":"1","max_bet":"500","limits":"none","max_payout":"none","pair_plus":"40-30-6-4-1","ante_bonus":"5-4-1","qualifier":"Q","ties":"push","face_up":0,"unqualified":"ante-wins","fold_forfeits_pair_plus":true,"ante_required":false,"table_pot":"none","six_card_bonus":"none","prime":"4-3","side_bets":"none"},"table":2,"round":2,"time":"2027-01-15T08:00:00+00:00","night":false,"shoe":{"commitment":"c43839f53760b492cec510b76ebf2740e5b8dab619795b6ead056eff3112dc8e","seeds":["seed of North"],"secret":"91597f0af438dde616da2a82f154cfa43814b24f0f5ea4d03fea9f5db6e1599e","position":0,"gone":[]},"cards":["8c","7d","6d","3h","9s","7h"],"seats":[{"bets":{"ante":"1.00"},"choice":"play","extra":"1.00","house_chose":false,"spare":null,"chair":3,"name":"North","computer":false,"hand":["8c","6d","9s"],"lines":[{"wager":"ante","stake":"1.00","net":"-1.00","reason":"Dealer has the better hand: Ante and Play lose"},{"wager":"play","stake":"1.00","net":"-1.00","reason":"Dealer has the better hand: Ante and Play lose"}],"net":"-2.00"}],"dealer":["7d","3h","7h"],"meters":{}},"last_accounts":[1],"events":[],"meters":{}}');
INSERT INTO "tables" VALUES(3,'5ZmFC5pSFXdNR_dh1Xsl7Q','H5J66S',NULL,9,1800000030.0,'{"game_name":"three-card","rules":{"min_bet":"1","max_bet":"500","limits":"none","max_payout":"none","pair_plus":"40-30-6-4-1","ante_bonus":"5-4-1","qualifier":"Q","ties":"push","face_up":0,"unqualified":"ante-wins","fold_forfeits_pair_plus":true,"ante_required":false,"table_pot":"5","six_card_bonus":"none","prime":"none","side_bets":"none"},"next_rules":null,"shared":true,"opener":1,"challenged":null,"former_opener":null,"clock":30,"night":{"stack":"100.00","rebuys":true,"rounds":null,"entrants":[{"player":1,"account":3,"name":"North","bought":"100.00","rebuys":0,"played":true,"claim":null,"taken_from":[]},{"player":2,"account":4,"name":"East","bought":"100.00","rebuys":0,"played":true,"claim":null,"taken_from":[]},{"player":null,"account":5,"name":"Computer 1","bought":"100.00","rebuys":0,"played":true,"claim":null,"taken_from":[]}],"next":null},"removed":[],"removed_seats":[],"chairs":[{"player":1,"account":3,"name":"North","seed":"seed of North","play":{"bets":{"ante":"10.00","pot":"5.00"},"choice":null,"extra":"0.00","house_chose":false,"spare":null},"could_win":"1435000000.00","last_bets":{"ante":"10.00","pot":"5.00"},"away":false,"leaving":false,"known_rules":null},{"player":2,"account":4,"name":"East","seed":"seed of East","play":{"bets":{"pair-plus":"3.00","pot":"5.00"},"choice":null,"extra":"0.00","house_chose":false,"spare":null},"could_win":"1408000000.00","last_bets":{"pair-plus":"3.00","pot":"5.00"},"away":false,"leaving":false,"known_rules":null},null,{"player":null,"account":5,"name":"Computer 1","seed":"","play":{"bets":{"ante":"10.00","pot":"5.00"},"choice":"play","extra":"10.00","house_chose":false,"spare":null},"could_win":"1435000000.00","last_bets":{"ante":"10.00","pot":"5.00"},"away":false,"leaving":false,"known_rules":null},null,null,null],"phase":"choosing","paused":false,"closing":false,"shoe_ending":false,"round":2,"deadline":1800000030.0,"shoe":{"secret":"9d276f99c333161ce7da3278adea888d7d65b0bb2a776a2f7e476636b9b88dfc","seeds":["seed of North","seed of East",""],"gone":[]},"cards":["6s","Ah","8s","2c","3h","Ks","9d","4d","7c","3d","Kh","Kc"],"last":{"format":1,"game":"three-card","rules":{"min_bet":"1","max_bet":"500","limits":"none","max_payout":"none","pair_plus":"40-30-6-4-1","ante_bonus":"5-4-1","qualifier":"Q","ties":"push","face_up":0,"unqualified":"ante-wins","fold_forfeits_pair_plus":true,"ante_required":false,"table_pot":"5","six_card_bonus":"none","prime":"none","side_bets":"none"},"table":3,"round":1,"time":"2027-01-15T08:00:00+00:00","night":true,"shoe":{"commitment":"d712487d1032ca08b45ee9f1909af88b66f82174d4ab0bcbebe6acb2a1073543","seeds":["seed of North","seed of East",""],"secret":"5ef8f96a3ae1e130bac0e459d40a43255c3d9230f1fa5b4355d451d30163357a","position":0,"gone":[]},"cards":["Ad","7c","4s","Ac","Qc","Kh","3c","5d","2c","2d","7d","4h"],"seats":[{"bets":{"ante":"10.00","pot":"5.00"},"choice":"fold","extra":"0.00","house_chose":false,"spare":null,"chair":0,"name":"North","computer":false,"hand":["Ad","Qc","2c"],"lines":[{"wager":"pot","stake":"5.00","net":"10.00","reason":"The best hand takes the pot"},{"wager":"ante","stake":"10.00","net":"-10.00","reason":"Folded: Ante loses"}],"net":"0.00"},{"bets":{"pair-plus":"3.00","pot":"5.00"},"choice":null,"extra":"0.00","house_chose":false,"spare":null,"chair":1,"name":"East","computer":false,"hand":["7c","Kh","2d"],"lines":[{"wager":"pot","stake":"5.00","net":"-5.00","reason":"A better hand takes the pot"},{"wager":"pair-plus","stake":"3.00","net":"-3.00","reason":"Less than a pair: Pair Plus loses"}],"net":"-8.00"},{"bets":{"ante":"10.00","pot":"5.00"},"choice":"fold","extra":"0.00","house_chose":false,"spare":null,"chair":3,"name":"Computer 1","computer":true,"hand":["4s","3c","7d"],"lines":[{"wager":"pot","stake":"5.00","net":"-5.00","reason":"A better hand takes the pot"},{"wager":"ante","stake":"10.00","net":"-10.00","reason":"Folded: Ante loses"}],"net":"-15.00"}],"dealer":["Ac","5d","4h"],"meters":{}},"last_accounts":[3,4,5],"events":[{"event":{"number":1,"round":1,"kind":"pot","text":"North takes the pot of 15.","rules":null,"yours":false},"about":null,"to_them":null}],"meters":{}}');
CREATE TABLE tokens (
	digest TEXT NOT NULL, 
	player_id INTEGER NOT NULL, 
	expires DOUBLE, 
	PRIMARY KEY (digest), 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "tokens" VALUES('5f24186fe40f15ef192cc15874209c3c0904c173635eb8345f57419c59168043',1,NULL);
CREATE TABLE totals (
	player_id INTEGER NOT NULL, 
	totals TEXT NOT NULL, 
	PRIMARY KEY (player_id), 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
CREATE INDEX ix_tables_deadline ON tables (deadline);
CREATE INDEX ix_accounts_player_id ON accounts (player_id);
CREATE INDEX plays_by_player ON plays (player_id, round_id);
CREATE TRIGGER ledger_no_update BEFORE update ON ledger BEGIN SELECT RAISE(ABORT, 'ledger is append-only'); END;
CREATE TRIGGER ledger_no_delete BEFORE delete ON ledger BEGIN SELECT RAISE(ABORT, 'ledger is append-only'); END;
CREATE TRIGGER rounds_no_update BEFORE update ON rounds BEGIN SELECT RAISE(ABORT, 'rounds is append-only'); END;
CREATE TRIGGER rounds_no_delete BEFORE delete ON rounds BEGIN SELECT RAISE(ABORT, 'rounds is append-only'); END;
CREATE TRIGGER plays_no_update BEFORE update ON plays BEGIN SELECT RAISE(ABORT, 'plays is append-only'); END;
CREATE TRIGGER plays_no_delete BEFORE delete ON plays BEGIN SELECT RAISE(ABORT, 'plays is append-only'); END;
CREATE TRIGGER reveals_no_update BEFORE update ON reveals BEGIN SELECT RAISE(ABORT, 'reveals is append-only'); END;
CREATE TRIGGER reveals_no_delete BEFORE delete ON reveals BEGIN SELECT RAISE(ABORT, 'reveals is append-only'); END;
COMMIT;
