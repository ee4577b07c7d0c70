BEGIN TRANSACTION;
CREATE TABLE accounts (
	id INTEGER NOT NULL, 
	player_id INTEGER, 
	table_id INTEGER, 
	balance BIGINT NOT NULL, 
	staked BIGINT NOT NULL, 
	held BIGINT NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT never_overdrawn CHECK (staked >= 0 AND held >= 0 AND balance >= held), 
	FOREIGN KEY(player_id) REFERENCES players (id), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "accounts" VALUES(1,1,NULL,99250,350,250);
INSERT INTO "accounts" VALUES(2,2,NULL,100000,0,0);
INSERT INTO "accounts" VALUES(3,NULL,3,7000,1500,1000);
INSERT INTO "accounts" VALUES(4,NULL,3,9000,800,0);
INSERT INTO "accounts" VALUES(5,NULL,3,10500,2500,0);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE drills (
	player_id INTEGER NOT NULL, 
	drill TEXT NOT NULL, 
	progress TEXT NOT NULL, 
	PRIMARY KEY (player_id, drill), 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "drills" VALUES(1,'red-dog decisions {}','{"asked":2,"right":2,"streak":2,"best_streak":2,"learnt":0,"recent":[[true,1.0],[true,1.0]],"missed":{},"topics":{"Near the line":{"asked":2,"right":2}}}');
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
INSERT INTO "ledger" VALUES(1,1,'welcome',100000,NULL,NULL,1.79818234588332843777e+09);
INSERT INTO "ledger" VALUES(2,1,'stake',-100,1,1,1800000000.0);
INSERT INTO "ledger" VALUES(3,1,'payout',100,1,1,1800000000.0);
INSERT INTO "ledger" VALUES(4,1,'stake',-100,1,2,1800000000.0);
INSERT INTO "ledger" VALUES(5,1,'stake',-100,1,2,1800000000.0);
INSERT INTO "ledger" VALUES(6,1,'stake',-100,1,3,1800000000.0);
INSERT INTO "ledger" VALUES(7,1,'stake',-100,1,3,1800000000.0);
INSERT INTO "ledger" VALUES(8,1,'stake',-100,1,4,1800000000.0);
INSERT INTO "ledger" VALUES(9,1,'payout',100,1,4,1800000000.0);
INSERT INTO "ledger" VALUES(10,1,'stake',-100,2,1,1800000000.0);
INSERT INTO "ledger" VALUES(11,1,'stake',-100,2,1,1800000000.0);
INSERT INTO "ledger" VALUES(12,1,'stake',-100,2,2,1800000000.0);
INSERT INTO "ledger" VALUES(13,1,'stake',-100,2,2,1800000000.0);
INSERT INTO "ledger" VALUES(14,1,'payout',400,2,2,1800000000.0);
INSERT INTO "ledger" VALUES(15,1,'stake',-350,2,3,1800000000.0);
INSERT INTO "ledger" VALUES(16,2,'welcome',100000,NULL,NULL,1.79818234593563103674e+09);
INSERT INTO "ledger" VALUES(17,3,'buy-in',10000,3,NULL,1800000000.0);
INSERT INTO "ledger" VALUES(18,4,'buy-in',10000,3,NULL,1800000000.0);
INSERT INTO "ledger" VALUES(19,5,'buy-in',10000,3,NULL,1800000000.0);
INSERT INTO "ledger" VALUES(20,3,'stake',-1500,3,1,1800000000.0);
INSERT INTO "ledger" VALUES(21,4,'stake',-800,3,1,1800000000.0);
INSERT INTO "ledger" VALUES(22,5,'stake',-1500,3,1,1800000000.0);
INSERT INTO "ledger" VALUES(23,5,'stake',-1000,3,1,1800000000.0);
INSERT INTO "ledger" VALUES(24,4,'payout',600,3,1,1800000000.0);
INSERT INTO "ledger" VALUES(25,5,'payout',5500,3,1,1800000000.0);
INSERT INTO "ledger" VALUES(26,3,'stake',-1500,3,2,1800000000.0);
INSERT INTO "ledger" VALUES(27,4,'stake',-800,3,2,1800000000.0);
INSERT INTO "ledger" VALUES(28,5,'stake',-1500,3,2,1800000000.0);
INSERT INTO "ledger" VALUES(29,5,'stake',-1000,3,2,1800000000.0);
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
INSERT INTO "moves" VALUES(1,'unfinished','564f3b9123cb560beef43d2f3087d592',6);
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
INSERT INTO "plays" VALUES(1,0,1,1,0);
INSERT INTO "plays" VALUES(2,0,1,1,-200);
INSERT INTO "plays" VALUES(3,0,1,1,-200);
INSERT INTO "plays" VALUES(4,0,1,1,0);
INSERT INTO "plays" VALUES(5,0,1,1,-200);
INSERT INTO "plays" VALUES(6,0,1,1,200);
INSERT INTO "plays" VALUES(7,0,1,3,-1500);
INSERT INTO "plays" VALUES(7,1,2,4,-200);
INSERT INTO "plays" VALUES(7,2,NULL,5,3000);
CREATE TABLE reveals (
	commitment TEXT NOT NULL, 
	secret TEXT NOT NULL, 
	PRIMARY KEY (commitment)
);
INSERT INTO "reveals" VALUES('4f355dffa49b4bdb0fa0d88dc401daf709fbe0feb4a2418b91f226cc6565c7a0','a9443d6ac5e58dde529e2d5adca0ceca4e9c0d42ae47472890c161b1d89a34cb');
CREATE TABLE rounds (
	id INTEGER NOT NULL, 
	table_id INTEGER NOT NULL, 
	number BIGINT NOT NULL, 
	record TEXT NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT each_round_once UNIQUE (table_id, number), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "rounds" VALUES(1,1,1,'{"format":1,"game":"red-dog","rules":{"min_bet":"1","max_bet":"500","decks":1,"spread_pays":"5-4-2-1","trips_pays":"11","raise_size":"double","penetration":"0.75"},"table":1,"round":1,"time":"2027-01-15T08:00:00+00:00","night":false,"shoe":{"commitment":"4f355dffa49b4bdb0fa0d88dc401daf709fbe0feb4a2418b91f226cc6565c7a0","seeds":["seed of North"],"secret":null,"position":0,"gone":[]},"cards":["7s","6s"],"seats":[{"bets":{"bet":"1.00"},"choice":null,"extra":"0.00","house_chose":false,"spare":null,"chair":3,"name":"North","computer":false,"hand":["7s","6s"],"lines":[{"wager":"bet","stake":"1.00","net":"0.00","reason":"Consecutive cards: a push"}],"net":"0.00"}],"dealer":[]}');
INSERT INTO "rounds" VALUES(2,1,2,'{"format":1,"game":"red-dog","rules":{"min_bet":"1","max_bet":"500","decks":1,"spread_pays":"5-4-2-1","trips_pays":"11","raise_size":"double","penetration":"0.75"},"table":1,"round":2,"time":"2027-01-15T08:00:00+00:00","night":false,"shoe":{"commitment":"4f355dffa49b4bdb0fa0d88dc401daf709fbe0feb4a2418b91f226cc6565c7a0","seeds":["seed of North"],"secret":null,"position":2,"gone":[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]},"cards":["4c","6d","Kc"],"seats":[{"bets":{"bet":"1.00"},"choice":"raise","extra":"1.00","house_chose":false,"spare":null,"chair":3,"name":"North","computer":false,"hand":["4c","6d"],"lines":[{"wager":"bet","stake":"1.00","net":"-1.00","reason":"The third card is outside: Bet and Raise lose"},{"wager":"raise","stake":"1.00","net":"-1.00","reason":"The third card is outside: Bet and Raise lose"}],"net":"-2.00"}],"dealer":["Kc"]}');
INSERT INTO "rounds" VALUES(3,1,3,'{"format":1,"game":"red-dog","rules":{"min_bet":"1","max_bet":"500","decks":2,"spread_pays":"5-4-2-1","trips_pays":"11","raise_size":"double","penetration":"0.5"},"table":1,"round":3,"time":"2027-01-15T08:00:00+00:00","night":false,"shoe":{"commitment":"dee48bce25d66ad49a9d9317dab8793ac5713c27ea6ac0d1835f506c9844a15d","seeds":["seed of North"],"secret":null,"position":0,"gone":[]},"cards":["Ts","6s","Js"],"seats":[{"bets":{"bet":"1.00"},"choice":"raise","extra":"1.00","house_chose":false,"spare":null,"chair":3,"name":"North","computer":false,"hand":["Ts","6s"],"lines":[{"wager":"bet","stake":"1.00","net":"-1.00","reason":"The third card is outside: Bet and Raise lose"},{"wager":"raise","stake":"1.00","net":"-1.00","reason":"The third card is outside: Bet and Raise lose"}],"net":"-2.00"}],"dealer":["Js"]}');
INSERT INTO "rounds" VALUES(4,1,4,'{"format":1,"game":"red-dog","rules":{"min_bet":"1","max_bet":"500","decks":2,"spread_pays":"5-4-2-1","trips_pays":"11","raise_size":"double","penetration":"0.5"},"table":1,"round":4,"time":"2027-01-15T08:00:00+00:00","night":false,"shoe":{"commitment":"dee48bce25d66ad49a9d9317dab8793ac5713c27ea6ac0d1835f506c9844a15d","seeds":["seed of North"],"secret":null,"position":3,"gone":[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0]},"cards":["Ah","Ad","9h"],"seats":[{"bets":{"bet":"1.00"},"choice":null,"extra":"0.00","house_chose":false,"spare":null,"chair":3,"name":"North","computer":false,"hand":["Ah","Ad"],"lines":[{"wager":"bet","stake":"1.00","net":"0.00","reason":"A pair, and no three of a kind: a push"}],"net":"0.00"}],"dealer":["9h"]}');
INSERT INTO "rounds" VALUES(5,2,1,'{"format":1,"game":"three-card","rules":{"min_bet":"1","max_bet":"500","pair_plus":"40-30-6-4-1","ante_bonus":"5-4-1","qualifier":"Q","ties":"push","fold_forfeits_pair_plus":true,"ante_required":false,"table_pot":"none","six_card_bonus":"none","prime":"4-3"},"table":2,"round":1,"time":"2027-01-15T08:00:00+00:00","night":false,"shoe":{"commitment":"45b8e94be2cfda0d5dc61e9a027ec279c6d8e9bb64731d396b9e21a70323a851","seeds":["seed of North"],"secret":"b10541b8999d6220ed64b8b9afb5549f163c8849fcf5177062661e6038c2f2d7","position":0,"gone":[]},"cards":["Kd","8d","Kc","Ad","7s","2d"],"seats":[{"bets":{"ante":"1.00"},"choice":"play","extra":"1.00","house_chose":false,"spare":null,"chair":3,"name":"North","computer":false,"hand":["Kd","Kc","7s"],"lines":[{"wager":"ante","stake":"1.00","net":"-1.00","reason":"Dealer has the better hand: Ante and Play lose"},{"wager":"play","stake":"1.00","net":"-1.00","reason":"Dealer has the better hand: Ante and Play lose"}],"net":"-2.00"}],"dealer":["8d","Ad","2d"]}');
INSERT INTO "rounds" VALUES(6,2,2,'{"format":1,"game":"three-card","rules":{"min_bet":"1","max_bet":"500","pair_plus":"40-30-6-4-1","ante_bonus":"5-4-1","qualifier":"Q","ties":"push","fold_forfeits_pair_plus":true,"ante_required":false,"table_pot":"none","six_card_bonus":"none","prime":"4-3"},"table":2,"round":2,"time":"2027-01-15T08:00:00+00:00","night":false,"shoe":{"commitment":"c3b25d5eab293e64bc0396ddcf58cefe2c6eb5f16a65d019606ce9959f12cc39","seeds":["seed of North"],"secret":"eddc9c2aa07ba6795c67b0e120fa215bb34944bdd96074bfedfc5712725eac25","position":0,"gone":[]},"cards":["9h","7s","6c","Jc","As","Kc"],"seats":[{"bets":{"ante":"1.00"},"choice":"play","extra":"1.00","house_chose":false,"spare":null,"chair":3,"name":"North","computer":false,"hand":["9h","6c","As"],"lines":[{"wager":"ante","stake":"1.00","net":"1.00","reason":"Player has the better hand: Ante and Play win"},{"wager":"play","stake":"1.00","net":"1.00","reason":"Player has the better hand: Ante and Play win"}],"net":"2.00"}],"dealer":["7s","Jc","Kc"]}');
INSERT INTO "rounds" VALUES(7,3,1,'{"format":1,"game":"three-card","rules":{"min_bet":"1","max_bet":"500","pair_plus":"40-30-6-4-1","ante_bonus":"5-4-1","qualifier":"Q","ties":"push","fold_forfeits_pair_plus":true,"ante_required":false,"table_pot":"5","six_card_bonus":"none","prime":"none"},"table":3,"round":1,"time":"2027-01-15T08:00:00+00:00","night":true,"shoe":{"commitment":"e7cfaa0d2debf292329749177de5b00f87e8ef22f9ab416dd86b256dba795f35","seeds":["seed of North","seed of East",""],"secret":"038bbb18ce0dfd4b12069cacb08ca4db1a655ff2dbdba7fb00e0c44679bde2ee","position":0,"gone":[]},"cards":["7c","8c","Th","Kd","4s","8s","7h","4h","3d","4c","Td","Ts"],"seats":[{"bets":{"ante":"10.00","pot":"5.00"},"choice":"fold","extra":"0.00","house_chose":false,"spare":null,"chair":0,"name":"North","computer":false,"hand":["7c","4s","3d"],"lines":[{"wager":"pot","stake":"5.00","net":"-5.00","reason":"A better hand takes the pot"},{"wager":"ante","stake":"10.00","net":"-10.00","reason":"Folded: Ante loses"}],"net":"-15.00"},{"bets":{"pair-plus":"3.00","pot":"5.00"},"choice":null,"extra":"0.00","house_chose":false,"spare":null,"chair":1,"name":"East","computer":false,"hand":["8c","8s","4c"],"lines":[{"wager":"pot","stake":"5.00","net":"-5.00","reason":"A better hand takes the pot"},{"wager":"pair-plus","stake":"3.00","net":"3.00","reason":"Pair: Pair Plus pays 1 to 1"}],"net":"-2.00"},{"bets":{"ante":"10.00","pot":"5.00"},"choice":"play","extra":"10.00","house_chose":false,"spare":null,"chair":3,"name":"Computer 1","computer":true,"hand":["Th","7h","Td"],"lines":[{"wager":"pot","stake":"5.00","net":"10.00","reason":"The best hand takes the pot"},{"wager":"ante","stake":"10.00","net":"10.00","reason":"Player has the better hand: Ante and Play win"},{"wager":"play","stake":"10.00","net":"10.00","reason":"Player has the better hand: Ante and Play win"}],"net":"30.00"}],"dealer":["Kd","4h","Ts"]}');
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
INSERT INTO "tables" VALUES(1,'GE05T6qEOEd7l-8K6F4pDw',NULL,'1:red-dog',8,NULL,'{"game_name":"red-dog","rules":{"min_bet":"1","max_bet":"500","decks":2,"spread_pays":"5-4-2-1","trips_pays":"11","raise_size":"double","penetration":"0.5"},"next_rules":null,"shared":false,"opener":1,"challenged":null,"clock":30,"night":null,"removed":[],"chairs":[null,null,null,{"player":1,"account":1,"name":"North","seed":"seed of North","play":{"bets":{},"choice":null,"extra":"0.00","house_chose":false,"spare":null},"last_bets":{"bet":"1.00"},"away":false,"leaving":false,"claimant":null},null,null,null],"phase":"betting","paused":false,"round":5,"deadline":null,"shoe":{"secret":"bdba52221d8d871762a09a3daa617f9c9123f45df00ddae8f855cf7b20a62df9","seeds":["seed of North"],"gone":[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,1,0,0,0,1,0,0,0,0,0,0,0,0,0,1,1,0]},"cards":[],"last":{"format":1,"game":"red-dog","rules":{"min_bet":"1","max_bet":"500","decks":2,"spread_pays":"5-4-2-1","trips_pays":"11","raise_size":"double","penetration":"0.5"},"table":1,"round":4,"time":"2027-01-15T08:00:00+00:00","night":false,"shoe":{"commitment":"dee48bce25d66ad49a9d9317dab8793ac5713c27ea6ac0d1835f506c9844a15d","seeds":["seed of North"],"secret":null,"position":3,"gone":[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0]},"cards":["Ah","Ad","9h"],"seats":[{"bets":{"bet":"1.00"},"choice":null,"extra":"0.00","house_chose":false,"spare":null,"chair":3,"name":"North","computer":false,"hand":["Ah","Ad"],"lines":[{"wager":"bet","stake":"1.00","net":"0.00","reason":"A pair, and no three of a kind: a push"}],"net":"0.00"}],"dealer":["9h"]},"last_accounts":[1]}');
INSERT INTO "tables" VALUES(2,'7woRHWfMUpYvK8QceuYRlw',NULL,'1:three-card',6,NULL,'{"game_name":"three-card","rules":{"min_bet":"1","max_bet":"500","pair_plus":"40-30-6-4-1","ante_bonus":"5-4-1","qualifier":"Q","ties":"push","fold_forfeits_pair_plus":true,"ante_required":false,"table_pot":"none","six_card_bonus":"none","prime":"4-3"},"next_rules":null,"shared":false,"opener":1,"challenged":null,"clock":30,"night":null,"removed":[],"chairs":[null,null,null,{"player":1,"account":1,"name":"North","seed":"seed of North","play":{"bets":{"ante":"2.50","pair-plus":"1.00"},"choice":null,"extra":"0.00","house_chose":false,"spare":null},"last_bets":{"ante":"2.50","pair-plus":"1.00"},"away":false,"leaving":false,"claimant":null},null,null,null],"phase":"choosing","paused":false,"round":3,"deadline":null,"shoe":{"secret":"322195175bf2610296872832c5bb0eb757170fadf9a0e6d8492bd1de9801f3a9","seeds":["seed of North"],"gone":[]},"cards":["Qc","2d","Ah","8d","2c","4c"],"last":{"format":1,"game":"three-card","rules":{"min_bet":"1","max_bet":"500","pair_plus":"40-30-6-4-1","ante_bonus":"5-4-1","qualifier":"Q","ties":"push","fold_forfeits_pair_plus":true,"ante_required":false,"table_pot":"none","six_card_bonus":"none","prime":"4-3"},"table":2,"round":2,"time":"2027-01-15T08:00:00+00:00","night":false,"shoe":{"commitment":"c3b25d5eab293e64bc0396ddcf58cefe2c6eb5f16a65d019606ce9959f12cc39","seeds":["seed of North"],"secret":"eddc9c2aa07ba6795c67b0e120fa215bb34944bdd96074bfedfc5712725eac25","position":0,"gone":[]},"cards":["9h","7s","6c","Jc","As","Kc"],"seats":[{"bets":{"ante":"1.00"},"choice":"play","extra":"1.00","house_chose":false,"spare":null,"chair":3,"name":"North","computer":false,"hand":["9h","6c","As"],"lines":[{"wager":"ante","stake":"1.00","net":"1.00","reason":"Player has the better hand: Ante and Play win"},{"wager":"play","stake":"1.00","net":"1.00","reason":"Player has the better hand: Ante and Play win"}],"net":"2.00"}],"dealer":["7s","Jc","Kc"]},"last_accounts":[1]}');
INSERT INTO "tables" VALUES(3,'9dhpAXdLZ9vOmS-srEQi7Q','7TPK63',NULL,9,1800000030.0,'{"game_name":"three-card","rules":{"min_bet":"1","max_bet":"500","pair_plus":"40-30-6-4-1","ante_bonus":"5-4-1","qualifier":"Q","ties":"push","fold_forfeits_pair_plus":true,"ante_required":false,"table_pot":"5","six_card_bonus":"none","prime":"none"},"next_rules":null,"shared":true,"opener":1,"challenged":null,"clock":30,"night":{"stack":"100.00","rebuys":true,"rounds":null,"entrants":[{"player":1,"account":3,"name":"North","bought":"100.00"},{"player":2,"account":4,"name":"East","bought":"100.00"},{"player":null,"account":5,"name":"Computer 1","bought":"100.00"}]},"removed":[],"chairs":[{"player":1,"account":3,"name":"North","seed":"seed of North","play":{"bets":{"ante":"10.00","pot":"5.00"},"choice":null,"extra":"0.00","house_chose":false,"spare":null},"last_bets":{"ante":"10.00","pot":"5.00"},"away":false,"leaving":false,"claimant":null},{"player":2,"account":4,"name":"East","seed":"seed of East","play":{"bets":{"pair-plus":"3.00","pot":"5.00"},"choice":null,"extra":"0.00","house_chose":false,"spare":null},"last_bets":{"pair-plus":"3.00","pot":"5.00"},"away":false,"leaving":false,"claimant":null},null,{"player":null,"account":5,"name":"Computer 1","seed":"","play":{"bets":{"ante":"10.00","pot":"5.00"},"choice":"play","extra":"10.00","house_chose":false,"spare":null},"last_bets":{"ante":"10.00","pot":"5.00"},"away":false,"leaving":false,"claimant":null},null,null,null],"phase":"choosing","paused":false,"round":2,"deadline":1800000030.0,"shoe":{"secret":"ab7f6cacf9d6534bd04e1006c6cfe02fab426dba4318bae499e85ea2f8b9b86d","seeds":["seed of North","seed of East",""],"gone":[]},"cards":["3s","9h","7d","4h","Kd","4d","9s","Td","8h","Ah","7c","5c"],"last":{"format":1,"game":"three-card","rules":{"min_bet":"1","max_bet":"500","pair_plus":"40-30-6-4-1","ante_bonus":"5-4-1","qualifier":"Q","ties":"push","fold_forfeits_pair_plus":true,"ante_required":false,"table_pot":"5","six_card_bonus":"none","prime":"none"},"table":3,"round":1,"time":"2027-01-15T08:00:00+00:00","night":true,"shoe":{"commitment":"e7cfaa0d2debf292329749177de5b00f87e8ef22f9ab416dd86b256dba795f35","seeds":["seed of North","seed of East",""],"secret":"038bbb18ce0dfd4b12069cacb08ca4db1a655ff2dbdba7fb00e0c44679bde2ee","position":0,"gone":[]},"cards":["7c","8c","Th","Kd","4s","8s","7h","4h","3d","4c","Td","Ts"],"seats":[{"bets":{"ante":"10.00","pot":"5.00"},"choice":"fold","extra":"0.00","house_chose":false,"spare":null,"chair":0,"name":"North","computer":false,"hand":["7c","4s","3d"],"lines":[{"wager":"pot","stake":"5.00","net":"-5.00","reason":"A better hand takes the pot"},{"wager":"ante","stake":"10.00","net":"-10.00","reason":"Folded: Ante loses"}],"net":"-15.00"},{"bets":{"pair-plus":"3.00","pot":"5.00"},"choice":null,"extra":"0.00","house_chose":false,"spare":null,"chair":1,"name":"East","computer":false,"hand":["8c","8s","4c"],"lines":[{"wager":"pot","stake":"5.00","net":"-5.00","reason":"A better hand takes the pot"},{"wager":"pair-plus","stake":"3.00","net":"3.00","reason":"Pair: Pair Plus pays 1 to 1"}],"net":"-2.00"},{"bets":{"ante":"10.00","pot":"5.00"},"choice":"play","extra":"10.00","house_chose":false,"spare":null,"chair":3,"name":"Computer 1","computer":true,"hand":["Th","7h","Td"],"lines":[{"wager":"pot","stake":"5.00","net":"10.00","reason":"The best hand takes the pot"},{"wager":"ante","stake":"10.00","net":"10.00","reason":"Player has the better hand: Ante and Play win"},{"wager":"play","stake":"10.00","net":"10.00","reason":"Player has the better hand: Ante and Play win"}],"net":"30.00"}],"dealer":["Kd","4h","Ts"]},"last_accounts":[3,4,5]}');
CREATE TABLE tokens (
	digest TEXT NOT NULL, 
	player_id INTEGER NOT NULL, 
	expires DOUBLE, 
	PRIMARY KEY (digest), 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "tokens" VALUES('5f24186fe40f15ef192cc15874209c3c0904c173635eb8345f57419c59168043',1,NULL);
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
