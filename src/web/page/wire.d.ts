// Written by `cargo test --lib --features typescript wire` from `api/wire.rs`.

export type Value = "win" | "draw" | "loss";
export type Verdict = { score: { cp?: number; mate?: number }; value: Value; proven: boolean };
export type Game = { rules: string,
/**
 * A position text, unless the game begins on the empty board.
 */
start: string | null, moves: Array<string>, };
export type Tree = { rules: string, start: string | null, tags: Array<[string, string]>,
/**
 * A list stays flat however long or deep the game is.
 */
plies: Array<Ply>, };
export type Ply = {
/**
 * The index of an earlier entry.
 */
parent?: number, move?: string,
/**
 * The comments before the move.
 */
intro?: Array<string>, comments?: Array<string>, glyphs?: Array<number>, end?: End, outcome?: Outcome, };
export type End = { result: string, termination: string, };
export type Outcome = { score: string, reason: string, };
export type Side = "white" | "black";
export type Hands = { white: number, black: number, };
export type Position = { stones: Record<string, Side | undefined>, hands: Hands, side: Side, capturesOwed: number, quietPlies: number,
/**
 * The return that the side to move may not make.
 */
ban: string | null, };
export type View = { game: Game, firstSide: Side, position: Position, text: string,
/**
 * The legal moves without their captures, or the captures of which one is owed.
 */
steps: Array<string>, outcome: Outcome | null,
/**
 * The plies without a mill that draw here; 0 if none do.
 */
drawLimit: number, flying: boolean,
/**
 * The last move closed a mill, and every opposing stone was protected.
 */
idleMill: boolean, };
export type Analysis = { verdict: Verdict,
/**
 * The best first.
 */
moves: Array<RatedMove>, };
export type RatedMove = { move: string, verdict: Verdict, };
export type LineReview = {
/**
 * Of the last positions, as far back as the review has come, and from White's view.
 */
verdicts: Verdict[], marks: Array<Mark>, complete: boolean, };
export type Mark = {
/**
 * From 1.
 */
ply: number, better: string,
/**
 * All moves that keep the value, if tables tell.
 */
keeping: Array<string> | null, change: { from: Value; to: Value; proven: boolean }, };
export type Reading = { games: Array<ReadGame>, faults: Array<Remark>,
/**
 * Those beyond `faults`.
 */
moreFaults: number, };
export type ReadGame = {
/**
 * Which game of the text it is, from 1.
 */
number: number, tree: Tree,
/**
 * What the reader had to assume.
 */
notes: Array<Remark>, };
export type Remark = { code: string, details: Array<string>,
/**
 * In English, for a code that the page has no words for.
 */
text: string, game: number | null, line: number | null, turn: [number, Side] | null, quote: string, };
export type Refusal = { code: string, details: Array<string>, text: string,
/**
 * The game's ply that is at fault, if it is not the new entry.
 */
ply: number | null, };
export type Usual = { rules: string | null, notation: string | null, };
export type Catalog = { usual: Usual, presets: Array<Preset>, switches: Array<SwitchInfo>, };
export type Preset = { name: string, switches: { [key in string]: string }, };
export type SwitchInfo = { name: string, words: Array<string>, range: [number, number] | null, };
