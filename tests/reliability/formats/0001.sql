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
INSERT INTO "accounts" VALUES(1,1,NULL,99450,350,250);
INSERT INTO "accounts" VALUES(2,2,NULL,100000,0,0);
INSERT INTO "accounts" VALUES(3,NULL,3,8500,1500,1000);
INSERT INTO "accounts" VALUES(4,NULL,3,8400,800,0);
INSERT INTO "accounts" VALUES(5,NULL,3,6000,2500,0);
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
INSERT INTO "drills" VALUES(1,'red-dog decisions {}','{"asked":2,"right":0,"streak":0,"best_streak":0,"learnt":0,"recent":[[false,1.0],[false,1.0]],"missed":{"a spread of 1 [] call":{"case":{"topic":"Near the line","bets":{"bet":"10.00"},"hand":["Jh","Ks"],"dealer":[],"choice":null,"gone":[]},"due":3,"known":0},"a spread of 9 [] raise":{"case":{"topic":"Near the line","bets":{"bet":"10.00"},"hand":["3h","Kd"],"dealer":[],"choice":null,"gone":[]},"due":4,"known":0}},"topics":{"Near the line":{"asked":2,"right":0}}}');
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
INSERT INTO "ledger" VALUES(1,1,'welcome',100000,NULL,NULL,1.79817934524070286751e+09);
INSERT INTO "ledger" VALUES(2,1,'stake',-100,1,1,1800000000.0);
INSERT INTO "ledger" VALUES(3,1,'stake',-100,1,1,1800000000.0);
INSERT INTO "ledger" VALUES(4,1,'stake',-100,1,2,1800000000.0);
INSERT INTO "ledger" VALUES(5,1,'stake',-100,1,2,1800000000.0);
INSERT INTO "ledger" VALUES(6,1,'payout',400,1,2,1800000000.0);
INSERT INTO "ledger" VALUES(7,1,'stake',-100,1,3,1800000000.0);
INSERT INTO "ledger" VALUES(8,1,'stake',-100,1,3,1800000000.0);
INSERT INTO "ledger" VALUES(9,1,'stake',-100,1,4,1800000000.0);
INSERT INTO "ledger" VALUES(10,1,'stake',-100,1,4,1800000000.0);
INSERT INTO "ledger" VALUES(11,1,'stake',-100,2,1,1800000000.0);
INSERT INTO "ledger" VALUES(12,1,'stake',-100,2,1,1800000000.0);
INSERT INTO "ledger" VALUES(13,1,'payout',300,2,1,1800000000.0);
INSERT INTO "ledger" VALUES(14,1,'stake',-100,2,2,1800000000.0);
INSERT INTO "ledger" VALUES(15,1,'stake',-100,2,2,1800000000.0);
INSERT INTO "ledger" VALUES(16,1,'payout',300,2,2,1800000000.0);
INSERT INTO "ledger" VALUES(17,1,'stake',-350,2,3,1800000000.0);
INSERT INTO "ledger" VALUES(18,2,'welcome',100000,NULL,NULL,1.79817934539339542394e+09);
INSERT INTO "ledger" VALUES(19,3,'buy-in',10000,3,NULL,1800000000.0);
INSERT INTO "ledger" VALUES(20,4,'buy-in',10000,3,NULL,1800000000.0);
INSERT INTO "ledger" VALUES(21,5,'buy-in',10000,3,NULL,1800000000.0);
INSERT INTO "ledger" VALUES(22,3,'stake',-1500,3,1,1800000000.0);
INSERT INTO "ledger" VALUES(23,4,'stake',-800,3,1,1800000000.0);
INSERT INTO "ledger" VALUES(24,5,'stake',-1500,3,1,1800000000.0);
INSERT INTO "ledger" VALUES(25,3,'payout',1500,3,1,1800000000.0);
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
INSERT INTO "moves" VALUES(1,'unfinished','a214af43a50641e918b78a0eab1b4ea7',6);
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
INSERT INTO "plays" VALUES(2,0,1,1,200);
INSERT INTO "plays" VALUES(3,0,1,1,-200);
INSERT INTO "plays" VALUES(4,0,1,1,-200);
INSERT INTO "plays" VALUES(5,0,1,1,100);
INSERT INTO "plays" VALUES(6,0,1,1,100);
INSERT INTO "plays" VALUES(7,0,1,3,0);
INSERT INTO "plays" VALUES(7,1,2,4,-800);
INSERT INTO "plays" VALUES(7,2,NULL,5,-1500);
CREATE TABLE reveals (
	commitment TEXT NOT NULL, 
	secret TEXT NOT NULL, 
	PRIMARY KEY (commitment)
);
INSERT INTO "reveals" VALUES('8bcf2ab32b58eafee52090db0c97a2ecbfc6d4713b910b01466e0f863394fde8','4f6bce00178a8b9690d52b78c177c6647163d5daa8cf12fccf8788553125182c');
CREATE TABLE rounds (
	id INTEGER NOT NULL, 
	table_id INTEGER NOT NULL, 
	number BIGINT NOT NULL, 
	record TEXT NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT each_round_once UNIQUE (table_id, number), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "rounds" VALUES(1,1,1,'{"format":1,"game":"red-dog","rules":{"min_bet":"1","max_bet":"500","decks":1,"spread_pays":"5-4-2-1","trips_pays":"11","raise_size":"double","penetration":"0.75"},"table":1,"round":1,"time":"2027-01-15T08:00:00+00:00","night":false,"shoe":{"commitment":"8bcf2ab32b58eafee52090db0c97a2ecbfc6d4713b910b01466e0f863394fde8","seeds":["seed of North"],"secret":null,"position":0,"gone":[]},"cards":["9h","2d","As"],"seats":[{"bets":{"bet":"1.00"},"choice":"raise","extra":"1.00","house_chose":false,"spare":null,"chair":3,"name":"North","computer":false,"hand":["9h","2d"],"lines":[{"wager":"bet","stake":"1.00","net":"-1.00","reason":"The third card is outside: Bet and Raise lose"},{"wager":"raise","stake":"1.00","net":"-1.00","reason":"The third card is outside: Bet and Raise lose"}],"net":"-2.00"}],"dealer":["As"]}');
INSERT INTO "rounds" VALUES(2,1,2,'{"format":1,"game":"red-dog","rules":{"min_bet":"1","max_bet":"500","decks":1,"spread_pays":"5-4-2-1","trips_pays":"11","raise_size":"double","penetration":"0.75"},"table":1,"round":2,"time":"2027-01-15T08:00:00+00:00","night":false,"shoe":{"commitment":"8bcf2ab32b58eafee52090db0c97a2ecbfc6d4713b910b01466e0f863394fde8","seeds":["seed of North"],"secret":null,"position":3,"gone":[0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1]},"cards":["Qc","3c","5c"],"seats":[{"bets":{"bet":"1.00"},"choice":"raise","extra":"1.00","house_chose":false,"spare":null,"chair":3,"name":"North","computer":false,"hand":["Qc","3c"],"lines":[{"wager":"bet","stake":"1.00","net":"1.00","reason":"The third card is between: a spread of 8 pays 1 to 1"},{"wager":"raise","stake":"1.00","net":"1.00","reason":"The third card is between: a spread of 8 pays 1 to 1"}],"net":"2.00"}],"dealer":["5c"]}');
INSERT INTO "rounds" VALUES(3,1,3,'{"format":1,"game":"red-dog","rules":{"min_bet":"1","max_bet":"500","decks":2,"spread_pays":"5-4-2-1","trips_pays":"11","raise_size":"double","penetration":"0.5"},"table":1,"round":3,"time":"2027-01-15T08:00:00+00:00","night":false,"shoe":{"commitment":"f34df5ba81b80d07ff863cf232f5e60d632bf190f8f66c7a81bb70fc032a1bb0","seeds":["seed of North"],"secret":null,"position":0,"gone":[]},"cards":["8s","4h","3d"],"seats":[{"bets":{"bet":"1.00"},"choice":"raise","extra":"1.00","house_chose":false,"spare":null,"chair":3,"name":"North","computer":false,"hand":["8s","4h"],"lines":[{"wager":"bet","stake":"1.00","net":"-1.00","reason":"The third card is outside: Bet and Raise lose"},{"wager":"raise","stake":"1.00","net":"-1.00","reason":"The third card is outside: Bet and Raise lose"}],"net":"-2.00"}],"dealer":["3d"]}');
INSERT INTO "rounds" VALUES(4,1,4,'{"format":1,"game":"red-dog","rules":{"min_bet":"1","max_bet":"500","decks":2,"spread_pays":"5-4-2-1","trips_pays":"11","raise_size":"double","penetration":"0.5"},"table":1,"round":4,"time":"2027-01-15T08:00:00+00:00","night":false,"shoe":{"commitment":"f34df5ba81b80d07ff863cf232f5e60d632bf190f8f66c7a81bb70fc032a1bb0","seeds":["seed of North"],"secret":null,"position":3,"gone":[0,0,0,0,0,1,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]},"cards":["Kd","Jc","Kh"],"seats":[{"bets":{"bet":"1.00"},"choice":"raise","extra":"1.00","house_chose":false,"spare":null,"chair":3,"name":"North","computer":false,"hand":["Kd","Jc"],"lines":[{"wager":"bet","stake":"1.00","net":"-1.00","reason":"The third card equals one of the two: Bet and Raise lose"},{"wager":"raise","stake":"1.00","net":"-1.00","reason":"The third card equals one of the two: Bet and Raise lose"}],"net":"-2.00"}],"dealer":["Kh"]}');
INSERT INTO "rounds" VALUES(5,2,1,'{"format":1,"game":"three-card","rules":{"min_bet":"1","max_bet":"500","pair_plus":"40-30-6-4-1","ante_bonus":"5-4-1","qualifier":"Q","ties":"push","fold_forfeits_pair_plus":true,"ante_required":false,"table_pot":"none","six_card_bonus":"none","prime":"4-3"},"table":2,"round":1,"time":"2027-01-15T08:00:00+00:00","night":false,"shoe":{"commitment":"a044042d27e7f7599ac8793f93f6f510e0dfdbe350a62fea8bffaf12ecacb837","seeds":["seed of North"],"secret":"14a490a5ba42f74aa68b96ecf4354489a82a0e29f3369189f97e8c52cb49ca95","position":0,"gone":[]},"cards":["7c","8c","2s","6s","2h","2d"],"seats":[{"bets":{"ante":"1.00"},"choice":"play","extra":"1.00","house_chose":false,"spare":null,"chair":3,"name":"North","computer":false,"hand":["7c","2s","2h"],"lines":[{"wager":"ante","stake":"1.00","net":"1.00","reason":"Dealer does not qualify: Ante wins, Play is returned"},{"wager":"play","stake":"1.00","net":"0.00","reason":"Dealer does not qualify: Ante wins, Play is returned"}],"net":"1.00"}],"dealer":["8c","6s","2d"]}');
INSERT INTO "rounds" VALUES(6,2,2,'{"format":1,"game":"three-card","rules":{"min_bet":"1","max_bet":"500","pair_plus":"40-30-6-4-1","ante_bonus":"5-4-1","qualifier":"Q","ties":"push","fold_forfeits_pair_plus":true,"ante_required":false,"table_pot":"none","six_card_bonus":"none","prime":"4-3"},"table":2,"round":2,"time":"2027-01-15T08:00:00+00:00","night":false,"shoe":{"commitment":"d59e2b8a3df4a55300809ae1a5ed4648d826a1da861d26b575641e891c4b42fd","seeds":["seed of North"],"secret":"0cb0cca614c65f8b1f67e663252eea4226c359d7fb262c00a64ee84d4417d454","position":0,"gone":[]},"cards":["2s","2h","8c","6d","Ts","4c"],"seats":[{"bets":{"ante":"1.00"},"choice":"play","extra":"1.00","house_chose":false,"spare":null,"chair":3,"name":"North","computer":false,"hand":["2s","8c","Ts"],"lines":[{"wager":"ante","stake":"1.00","net":"1.00","reason":"Dealer does not qualify: Ante wins, Play is returned"},{"wager":"play","stake":"1.00","net":"0.00","reason":"Dealer does not qualify: Ante wins, Play is returned"}],"net":"1.00"}],"dealer":["2h","6d","4c"]}');
INSERT INTO "rounds" VALUES(7,3,1,'{"format":1,"game":"three-card","rules":{"min_bet":"1","max_bet":"500","pair_plus":"40-30-6-4-1","ante_bonus":"5-4-1","qualifier":"Q","ties":"push","fold_forfeits_pair_plus":true,"ante_required":false,"table_pot":"5","six_card_bonus":"none","prime":"none"},"table":3,"round":1,"time":"2027-01-15T08:00:00+00:00","night":true,"shoe":{"commitment":"1b80967ee6ed03b0632b95f542cfb24b6aac4c4d3e3049042dd012f70efa138a","seeds":["seed of North","seed of East",""],"secret":"055df30a8a9fd197c25951e4e1d59da52cb1a5fdd4d16bd3e9b87fa67edfde5b","position":0,"gone":[]},"cards":["Ts","6s","7h","5s","Tc","3d","3h","Ac","Jc","Qs","2d","4d"],"seats":[{"bets":{"ante":"10.00","pot":"5.00"},"choice":"fold","extra":"0.00","house_chose":false,"spare":null,"chair":0,"name":"North","computer":false,"hand":["Ts","Tc","Jc"],"lines":[{"wager":"pot","stake":"5.00","net":"10.00","reason":"The best hand takes the pot"},{"wager":"ante","stake":"10.00","net":"-10.00","reason":"Folded: Ante loses"}],"net":"0.00"},{"bets":{"pair-plus":"3.00","pot":"5.00"},"choice":null,"extra":"0.00","house_chose":false,"spare":null,"chair":1,"name":"East","computer":false,"hand":["6s","3d","Qs"],"lines":[{"wager":"pot","stake":"5.00","net":"-5.00","reason":"A better hand takes the pot"},{"wager":"pair-plus","stake":"3.00","net":"-3.00","reason":"Less than a pair: Pair Plus loses"}],"net":"-8.00"},{"bets":{"ante":"10.00","pot":"5.00"},"choice":"fold","extra":"0.00","house_chose":false,"spare":null,"chair":3,"name":"Computer 1","computer":true,"hand":["7h","3h","2d"],"lines":[{"wager":"pot","stake":"5.00","net":"-5.00","reason":"A better hand takes the pot"},{"wager":"ante","stake":"10.00","net":"-10.00","reason":"Folded: Ante loses"}],"net":"-15.00"}],"dealer":["5s","Ac","4d"]}');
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
INSERT INTO "tables" VALUES(1,'4ONcgGwh0Svj_8w11fD0Dw',NULL,'1:red-dog',10,NULL,'{"game_name":"red-dog","rules":{"min_bet":"1","max_bet":"500","decks":2,"spread_pays":"5-4-2-1","trips_pays":"11","raise_size":"double","penetration":"0.5"},"next_rules":null,"shared":false,"opener":1,"clock":30,"night":null,"removed":[],"chairs":[null,null,null,{"player":1,"account":1,"name":"North","seed":"seed of North","play":{"bets":{},"choice":null,"extra":"0.00","house_chose":false,"spare":null},"last_bets":{"bet":"1.00"},"away":false,"missed":0,"leaving":false,"claimant":null},null,null,null],"phase":"betting","paused":false,"round":5,"deadline":null,"shoe":{"secret":"e85399d19a54aa7d55ed968efeb38ec4ef0336e62f34c6cd4fcaafd82662c9d8","seeds":["seed of North"],"gone":[0,0,0,0,0,1,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1,0,0,0,0,0]},"cards":[],"last":{"format":1,"game":"red-dog","rules":{"min_bet":"1","max_bet":"500","decks":2,"spread_pays":"5-4-2-1","trips_pays":"11","raise_size":"double","penetration":"0.5"},"table":1,"round":4,"time":"2027-01-15T08:00:00+00:00","night":false,"shoe":{"commitment":"f34df5ba81b80d07ff863cf232f5e60d632bf190f8f66c7a81bb70fc032a1bb0","seeds":["seed of North"],"secret":null,"position":3,"gone":[0,0,0,0,0,1,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]},"cards":["Kd","Jc","Kh"],"seats":[{"bets":{"bet":"1.00"},"choice":"raise","extra":"1.00","house_chose":false,"spare":null,"chair":3,"name":"North","computer":false,"hand":["Kd","Jc"],"lines":[{"wager":"bet","stake":"1.00","net":"-1.00","reason":"The third card equals one of the two: Bet and Raise lose"},{"wager":"raise","stake":"1.00","net":"-1.00","reason":"The third card equals one of the two: Bet and Raise lose"}],"net":"-2.00"}],"dealer":["Kh"]},"last_accounts":[1]}');
INSERT INTO "tables" VALUES(2,'i7G9mN2W4rr0wZn2BBa0Qw',NULL,'1:three-card',6,NULL,'{"game_name":"three-card","rules":{"min_bet":"1","max_bet":"500","pair_plus":"40-30-6-4-1","ante_bonus":"5-4-1","qualifier":"Q","ties":"push","fold_forfeits_pair_plus":true,"ante_required":false,"table_pot":"none","six_card_bonus":"none","prime":"4-3"},"next_rules":null,"shared":false,"opener":1,"clock":30,"night":null,"removed":[],"chairs":[null,null,null,{"player":1,"account":1,"name":"North","seed":"seed of North","play":{"bets":{"ante":"2.50","pair-plus":"1.00"},"choice":null,"extra":"0.00","house_chose":false,"spare":null},"last_bets":{"ante":"2.50","pair-plus":"1.00"},"away":false,"missed":0,"leaving":false,"claimant":null},null,null,null],"phase":"choosing","paused":false,"round":3,"deadline":null,"shoe":{"secret":"47f81765dd1ddadbbcfdb287be972008bb354dbd72c19f242bf4706943620d58","seeds":["seed of North"],"gone":[]},"cards":["4d","Js","Ac","Jd","7d","Ks"],"last":{"format":1,"game":"three-card","rules":{"min_bet":"1","max_bet":"500","pair_plus":"40-30-6-4-1","ante_bonus":"5-4-1","qualifier":"Q","ties":"push","fold_forfeits_pair_plus":true,"ante_required":false,"table_pot":"none","six_card_bonus":"none","prime":"4-3"},"table":2,"round":2,"time":"2027-01-15T08:00:00+00:00","night":false,"shoe":{"commitment":"d59e2b8a3df4a55300809ae1a5ed4648d826a1da861d26b575641e891c4b42fd","seeds":["seed of North"],"secret":"0cb0cca614c65f8b1f67e663252eea4226c359d7fb262c00a64ee84d4417d454","position":0,"gone":[]},"cards":["2s","2h","8c","6d","Ts","4c"],"seats":[{"bets":{"ante":"1.00"},"choice":"play","extra":"1.00","house_chose":false,"spare":null,"chair":3,"name":"North","computer":false,"hand":["2s","8c","Ts"],"lines":[{"wager":"ante","stake":"1.00","net":"1.00","reason":"Dealer does not qualify: Ante wins, Play is returned"},{"wager":"play","stake":"1.00","net":"0.00","reason":"Dealer does not qualify: Ante wins, Play is returned"}],"net":"1.00"}],"dealer":["2h","6d","4c"]},"last_accounts":[1]}');
INSERT INTO "tables" VALUES(3,'xvbP8Vk96LtOmK-MRlh43A','RV9DSX',NULL,9,1800000030.0,'{"game_name":"three-card","rules":{"min_bet":"1","max_bet":"500","pair_plus":"40-30-6-4-1","ante_bonus":"5-4-1","qualifier":"Q","ties":"push","fold_forfeits_pair_plus":true,"ante_required":false,"table_pot":"5","six_card_bonus":"none","prime":"none"},"next_rules":null,"shared":true,"opener":1,"clock":30,"night":{"stack":"100.00","rebuys":true,"rounds":null,"entrants":[{"player":1,"account":3,"name":"North","bought":"100.00"},{"player":2,"account":4,"name":"East","bought":"100.00"},{"player":null,"account":5,"name":"Computer 1","bought":"100.00"}]},"removed":[],"chairs":[{"player":1,"account":3,"name":"North","seed":"seed of North","play":{"bets":{"ante":"10.00","pot":"5.00"},"choice":null,"extra":"0.00","house_chose":false,"spare":null},"last_bets":{"ante":"10.00","pot":"5.00"},"away":false,"missed":0,"leaving":false,"claimant":null},{"player":2,"account":4,"name":"East","seed":"seed of East","play":{"bets":{"pair-plus":"3.00","pot":"5.00"},"choice":null,"extra":"0.00","house_chose":false,"spare":null},"last_bets":{"pair-plus":"3.00","pot":"5.00"},"away":false,"missed":0,"leaving":false,"claimant":null},null,{"player":null,"account":5,"name":"Computer 1","seed":"","play":{"bets":{"ante":"10.00","pot":"5.00"},"choice":"play","extra":"10.00","house_chose":false,"spare":null},"last_bets":{"ante":"10.00","pot":"5.00"},"away":false,"missed":0,"leaving":false,"claimant":null},null,null,null],"phase":"choosing","paused":false,"round":2,"deadline":1800000030.0,"shoe":{"secret":"c0b47e00b207858849d3f56ccd11399be9d78065233020b86a22c2786ddd9667","seeds":["seed of North","seed of East",""],"gone":[]},"cards":["6d","9d","Ks","2d","2h","5s","Jd","5d","Ah","8c","7h","Kh"],"last":{"format":1,"game":"three-card","rules":{"min_bet":"1","max_bet":"500","pair_plus":"40-30-6-4-1","ante_bonus":"5-4-1","qualifier":"Q","ties":"push","fold_forfeits_pair_plus":true,"ante_required":false,"table_pot":"5","six_card_bonus":"none","prime":"none"},"table":3,"round":1,"time":"2027-01-15T08:00:00+00:00","night":true,"shoe":{"commitment":"1b80967ee6ed03b0632b95f542cfb24b6aac4c4d3e3049042dd012f70efa138a","seeds":["seed of North","seed of East",""],"secret":"055df30a8a9fd197c25951e4e1d59da52cb1a5fdd4d16bd3e9b87fa67edfde5b","position":0,"gone":[]},"cards":["Ts","6s","7h","5s","Tc","3d","3h","Ac","Jc","Qs","2d","4d"],"seats":[{"bets":{"ante":"10.00","pot":"5.00"},"choice":"fold","extra":"0.00","house_chose":false,"spare":null,"chair":0,"name":"North","computer":false,"hand":["Ts","Tc","Jc"],"lines":[{"wager":"pot","stake":"5.00","net":"10.00","reason":"The best hand takes the pot"},{"wager":"ante","stake":"10.00","net":"-10.00","reason":"Folded: Ante loses"}],"net":"0.00"},{"bets":{"pair-plus":"3.00","pot":"5.00"},"choice":null,"extra":"0.00","house_chose":false,"spare":null,"chair":1,"name":"East","computer":false,"hand":["6s","3d","Qs"],"lines":[{"wager":"pot","stake":"5.00","net":"-5.00","reason":"A better hand takes the pot"},{"wager":"pair-plus","stake":"3.00","net":"-3.00","reason":"Less than a pair: Pair Plus loses"}],"net":"-8.00"},{"bets":{"ante":"10.00","pot":"5.00"},"choice":"fold","extra":"0.00","house_chose":false,"spare":null,"chair":3,"name":"Computer 1","computer":true,"hand":["7h","3h","2d"],"lines":[{"wager":"pot","stake":"5.00","net":"-5.00","reason":"A better hand takes the pot"},{"wager":"ante","stake":"10.00","net":"-10.00","reason":"Folded: Ante loses"}],"net":"-15.00"}],"dealer":["5s","Ac","4d"]},"last_accounts":[3,4,5]}');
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
