// The API's shapes, made from the server's OpenAPI description by `make lint-browser`.
type Api = import("../../../../../node_modules/.cache/api").components["schemas"];

type TableView = Api["TableView"];
type Felt = Api["Felt"];
type Showdown = Api["Showdown"];
type Rules = Felt["rules"];
type Move = { type: Api["MoveRequest"]["move"]["type"]; [field: string]: unknown };

/** Hundredths of a chip, by wager. */
type Stakes = Record<string, number>;

/** A card's code, or null while it is face down. */
type Face = string | null;

/** One seat, as the felt draws it. */
type SceneSeat = {
  chair: number;
  name: string;
  yours: boolean;
  stakes: Stakes;
  cards: Face[];
  words: string;
  note: string;
  dimmed: boolean;
  deciding: boolean;
  result: Api["ResultView"] | null;
};

/** Everything that lies on the felt at one moment. */
type Scene = {
  felt: Felt;
  /** The round that the cards belong to. */
  round: number;
  seats: SceneSeat[];
  /** The hand that all seats share, in games that have one. */
  shared: string[];
  kind: number | null;
  /** The shared hand has won the main wager. */
  won: boolean;
  later: Face[];
  /** Where each progressive stands, by wager. */
  meters: Record<string, string>;
  /** What each row that pays from a meter is worth, by wager and row. */
  jackpots: Record<string, Record<string, string>>;
  words: string;
};
