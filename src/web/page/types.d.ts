/** The shapes that the page keeps and exchanges with the engine. Moves are in grid notation. */

export type Side = "white" | "black";
export type Notation = "grid" | "wmd";

/** What a game starts from. */
export interface Setup {
  rules: string;
  /** `null` for the rule set's own count. */
  drawPlies: number | null;
  /** Position text, or `null` for the empty board. */
  start: string | null;
  /** No repetition ends it. */
  playsOn?: boolean;
}

/** One line of play: all that the engine needs to know, as it keeps no games. */
export interface Game extends Setup {
  moves: string[];
  /** `$quit` or `$remis`. */
  ending?: string | null;
}

export interface Move {
  from?: string;
  to?: string;
  capture?: string;
}

export interface Position {
  stones: Record<string, Side | undefined>;
  hands: Record<Side, number>;
  side: Side;
  owesCapture: boolean;
  quietPlies: number;
}

export interface Outcome {
  winner: Side | null;
  reason: string;
  score: string;
}

/** What the engine says of a game as it stands. */
export interface View {
  game: Game;
  firstSide: Side;
  position: Position;
  legal: string[];
  outcome: Outcome | null;
  /** The plies without a mill that draw; 0 if none do. */
  drawLimit: number;
  stonesEach: number;
  diagonals: boolean;
  /** The side to move may fly. */
  flying: boolean;
  /** The last move closed a mill, and every opposing stone was protected. */
  idleMill: boolean;
}

/** Why the engine refused something: a code to translate, its details, and the English text. */
export interface Refusal {
  code: string;
  details: string[];
  text: string;
  /** The number of the game's ply that is at fault, if it is not the new entry. */
  ply: number | null;
}

export type Value = "win" | "draw" | "loss";

/** For the side to move: an estimate in hundredths of a stone, or a proven value. */
export type Score = { kind: "estimate"; cp: number } | { kind: Value; turns: number | null };

export interface Analysis {
  whiteScore: Score;
  /** The best first. */
  moves: { move: string; score: Score }[];
  /** There are tables for the rule set, but not for this draw count. */
  tablesMisfit: boolean;
}

export type Names = Record<Side, string>;

/** How a line ends, if not on the board: by an entry, or as its record states. */
export interface End {
  ending?: string | null;
  result?: string;
  termination?: string;
}

/** A move of a tree that is stored or sent as a list. The first entry is the root. */
export interface Ply {
  /** An earlier entry's index. */
  parent: number;
  move: string;
  /** The comments before the move, and after it. */
  intro: string[];
  comments: string[];
  glyphs: number[];
  end: End | null;
}

export interface Node extends Omit<Ply, "parent"> {
  parent: Node | null;
  children: Node[];
  /** The number of plies from the root. */
  depth: number;
}

/** A game with all that is written down about it. */
export interface Pgn {
  /** The main line. */
  game: Game;
  tags: [string, string][];
  /** As the record states it; `*` leaves it to the board. */
  result: string;
  plies: Partial<Ply>[];
}

/** A fault or note of the reader: a code to translate, its details, and its place. */
export interface Remark extends Omit<Refusal, "ply"> {
  game?: number | null;
  line?: number | null;
  turn?: { number: number; side: Side } | null;
  quote?: string | null;
}

export interface ReadGame {
  /** Which game of the text it is, from 1. */
  number: number;
  record: Pgn;
  /** What the reader had to assume. */
  notes: Remark[];
}

export interface Reading {
  games: ReadGame[];
  faults: Remark[];
  /** The text holds more games than were read. */
  truncated: boolean;
}

/** A game as the page works on it. A change of its tree makes a new object with the same root. */
export interface Study extends Setup {
  id: string;
  root: Node;
  tags: [string, string][];
  /** It came from a record, so its names are not the user's and the engine's. */
  loaded: boolean;
  /** Which sides people play. */
  people: Side | "both" | "none";
  /** The skill at which the engine played a side on the main line. */
  engines: Partial<Record<Side, number>>;
  /** The main line's result, for lists. */
  score: string;
}

export type StoredStudy = Omit<Study, "id" | "root"> & { plies: Partial<Ply>[] };

/** `people` and `names` are those of the next new game. */
export interface Settings {
  people: Study["people"];
  names: Names;
  skill: number;
  notation: Notation;
  analysis: boolean;
}

/** A position that is being set up. Its text is as it was pasted, until a stone is changed. */
export interface Draft extends Position {
  text: string;
  brush: Side | "none";
}

export interface Notice {
  /** A function, as the text follows the notation. */
  text: () => string;
  kind: "info" | "refusal";
  /** A button's label, and what it does. */
  action?: ["restore" | "newGameThus", () => unknown];
}

/** A move that changed the game's value, from its mover's view. */
export interface Mistake {
  node: Node;
  better: string;
  /** All moves that keep the value. */
  holding: string[];
  from: Value;
  to: Value;
  proven: boolean;
}

export interface Review {
  scores: Map<Node, Analysis>;
  /** `null` for a move that was looked at and is none. */
  mistakes: Map<Node, Mistake | null>;
  /** The whole shown line has been looked at. */
  complete: boolean;
}

export interface State {
  study: Study;
  /** The move that the board shows. */
  node: Node;
  /** The one place where the engine may move; `null` while the game is only looked at. */
  live: Node | null;
  /** The game up to `node`; `null` until the engine's first answer. */
  view: View | null;
  settings: Settings;
  /** Why requests get no answer. */
  trouble: "offline" | "notLoaded" | null;
  /** The browser refuses to store the game. */
  atRisk: boolean;
  /** What was typed at the board and is not yet played. */
  typed: string;
  /** Entries from the field that wait for the engine's move. */
  held: string[];
  selected: string | null;
  hint: string | null;
  notice: Notice | null;
  draft: Draft | null;
  /** `null` while the draft is no position. */
  draftView: View | null;
  /** Of every move of the shown position. */
  analysis: Analysis | null;
  review: Review;
  lesson: { mistakes: Mistake[]; index: number; solved: boolean } | null;
}
