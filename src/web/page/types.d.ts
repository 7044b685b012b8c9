/** The shapes that the page and the server exchange. Points and moves are in grid notation. */

export type Side = "white" | "black";
export type Notation = "grid" | "wmd";

/** All that the server needs to know of a game; it keeps nothing between requests. */
export interface Game {
  rules: string;
  /** `null` for the rule set's own count. */
  drawPlies: number | null;
  /** Position text, or `null` for the empty board. */
  start: string | null;
  moves: string[];
  /** `$quit` or `$remis`. */
  ending: string | null;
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
}

/** Why the engine refused something: a code to translate, its details, and the English text. */
export interface Refusal {
  code: string;
  details: string[];
  text: string;
  /** The number of the game's ply that is at fault, if it is not the new entry. */
  ply: number | null;
}

/** For the side to move: an estimate in hundredths of a stone, or a proven value. */
export type Score =
  { kind: "estimate"; cp: number } | { kind: "win" | "draw" | "loss"; turns: number | null };

export interface RatedMove {
  move: string;
  score: Score;
}

export type Names = Record<Side, string>;

/** A game that was read from pasted text or a file. */
export interface ReadGame {
  game: Game;
  names: Names;
  /** As the record states it; it need not show on the board. */
  result: string;
  /** What the reader had to assume, in English. */
  notes: string[];
}

export interface Reading {
  games: ReadGame[];
  faults: string[];
  /** The text holds more games than were read. */
  truncated: boolean;
}

export interface Settings {
  /** Which sides people play. */
  people: Side | "both" | "none";
  skill: number;
  notation: Notation;
  analysis: boolean;
}

/** A position that is being set up. */
export interface Draft extends Position {
  brush: Side | "none";
}

export interface Notice {
  text: string;
  kind: "info" | "refusal";
}

export interface State {
  game: Game;
  names: Names;
  settings: Settings;
  /** The game that the current one replaced. */
  previous: { game: Game; names: Names } | null;
  /** How many moves are shown while stepping through; `null` at the game's end. */
  cursor: number | null;
  /** The game up to the cursor; `null` until the server's first answer. */
  view: View | null;
  /** How the whole game ended. */
  outcome: Outcome | null;
  paused: boolean;
  offline: boolean;
  /** What was typed at the board and is not yet played. */
  typed: string;
  /** Entries from the field that wait for the engine's move. */
  held: string[];
  selected: string | null;
  hint: string | null;
  notice: Notice | null;
  draft: Draft | null;
  /** Every move of the shown position, best first. */
  ratedMoves: RatedMove[];
  /** White's score before the first move and after each one, as far as it is known. */
  history: Score[];
}
