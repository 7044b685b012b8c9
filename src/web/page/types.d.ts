/** The shapes that the page keeps. Those that it exchanges with the engine are in `wire.d.ts`. */

import type { Analysis, End, Mark, Outcome, Ply, Position, Side, Verdict, View } from "./wire.js";

export type * from "./wire.js";

export type Notation = "grid" | "wmd";
export type Names = Record<Side, string>;
/** Each switch of the rules, with its value. */
export type Switches = Record<string, string | undefined>;

export interface Move {
  from?: string;
  to?: string;
  captures: string[];
}

export interface Node {
  parent: Node | null;
  children: Node[];
  /** The number of plies from the root. */
  depth: number;
  move: string;
  intro: string[];
  comments: string[];
  glyphs: number[];
  end: End | null;
  outcome: Outcome | null;
}

/** A branch that was deleted, and where it stood. */
export interface Removal {
  /** The moves before it. */
  line: string[];
  /** Its place among its siblings. */
  index: number;
  plies: Ply[];
  /** Of the move that was shown. */
  depth: number;
}

/** A game as the page works on it. A change of its tree makes a new object with the same root. */
export interface Study {
  id: string;
  /** A rules text. Neither it, nor `start`, nor `engines` ever changes. */
  rules: string;
  /** Position text, or `null` for the empty board. */
  start: string | null;
  /** The skill of each side that the engine plays. */
  engines: Partial<Record<Side, number>>;
  root: Node;
  tags: [string, string][];
  /** It came from a record. */
  loaded: boolean;
  /** What "Bring back" restores, the last first. */
  removed: Removal[][];
  /** Its results have yet to be worked out by the engine. */
  unchecked?: boolean;
}

export type StoredStudy = Omit<Study, "id" | "root"> & { plies: Ply[] };

/** What is chosen for a new game. */
export interface Choice {
  rules: string;
  people: Side | "both" | "none";
  skill: number;
  names: Names;
}

/** Its choice is that of the next new game. */
export interface Settings extends Choice {
  notation: Notation;
  analysis: boolean;
  /** The host's defaults when they were last taken over. */
  adopted?: string;
}

/** A position that is being set up. Its text is as it was pasted, until a stone is changed. */
export interface Draft extends Position {
  rules: string;
  text: string;
  brush: Side | "none";
  /** What Undo goes back to. */
  before?: Draft;
}

export interface Notice {
  /** A function, as the text follows the notation. */
  text: () => string;
  kind: "info" | "refusal";
  /** A button's label, and what it does. */
  action?: ["restore", () => unknown];
}

export type Mistake = Omit<Mark, "change"> & Mark["change"] & { node: Node };

export interface Review {
  /** From White's view. */
  scores: Map<Node, Verdict>;
  mistakes: Map<Node, Mistake>;
  /** The whole shown line has been looked at. */
  complete: boolean;
}

/** Its answers are tried on the board, and never enter the game. */
export interface Lesson {
  mistakes: Mistake[];
  index: number;
  stage: "ask" | "right" | "shown";
  /** The move that was shown before it began. */
  home: Node;
}

export interface State {
  study: Study;
  /** The move that the board shows. */
  node: Node;
  /** The one place where the engine may move; `null` while the game is only looked at. */
  live: Node | null;
  /** The game up to `node`, with a lesson's answer; `null` until the engine has first answered. */
  view: View | null;
  settings: Settings;
  /** The one that a small screen shows. */
  panel: string;
  /** Why requests get no answer. */
  trouble: "offline" | "notLoaded" | "noSimd" | null;
  /** The embedded values for the shown rules. */
  values: "coming" | "come" | "missing";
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
  lesson: Lesson | null;
}
