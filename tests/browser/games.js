/** Games and positions that several tests play. */

/** White wins with placements, slides and seven mills; Black flies at the end. */
export const WHOLE_GAME = [
  "2:4 7:7 6:4 3:5 2:6 1:7 2:2*7:7 7:1 6:6 3:4 6:2*3:4 5:4 4:2*5:4 4:6 5:4 4:7 7:4*4:6 5:3",
  "6:6-4:6 1:7-1:4 6:4-6:6*3:5 1:4-1:7 6:6-6:4*4:7 5:3-4:5 4:6-6:6*4:5",
].join(" ");

/** White closes a mill with 4:2-4:3. Black's 1:1, 1:4 and 1:7 are protected, 6:6 is not. */
export const MILL_AHEAD = "bbb/.../w../.w..../w../..b/w.. w 0 0";

/** All stones are placed. White closes a mill with 4:2-4:3, and 4:2-4:1 closes none. */
export const PLACED = "42 66 33 77 53 14 11 17 47 71 74 64 24 34 54 26 46 45";

/** Each line stands in the saved game as it does here. */
export const ANNOTATED = `[Event "Club night"]
[Date "2019.05.04"]
[White "Anna"]
[Black "Ben/Öz"]
[Termination "time forfeit"]
[Opening "Cross"]
{before all} 1. d6! {a good start} 1... d2 ({or} 1... f4 $14 2. b4 (2. d2) 2... d2)
2. f4 b4 3. f6 1-0`;

/** White's only win allows a third repetition in the end, so move 3 gives the win away. */
export const SPOILT_WIN = `[Rules "house"]
[FEN "bbb/.w./.../w....w/..w/.w./b.. w 0 0 0"]
6:4-6:2 7:1-7:4 6:2-6:4 7:4-7:1 6:4-6:2 7:1-7:4`;

/** Black must block at 1:7 or lose at once, and does not. The embedded values prove it all. */
export const BLUNDER = `[FEN "ww./.b./.../b....b/..w/.../... b 0 0 0"]\n\n2:4-6:6 5:5-1:7*6:6`;

/** White loses from the drawn start. */
export const LOST_GAME = `[Rules "standard"] 1. a4 d2 2. d3 f4 3. b2 d6 4. f6 c5 5. g4 b4 6. d7 e5
7. e3 c3 8. d5 g1 9. c4 a1 10. e3-e4 d2-d1xc4 11. g4-g7 b4-c4xa4 12. b2-d2 g1-g4 13. d7-a7 c4-b4
14. g7-d7 b4-c4xe4 15. d7-g7 e5-e4xg7 16. a7-a4 g4-g1xd5 17. a4-b4 g1-g4xf6 18. d2-g1 e4-e5
19. b4-a7 e5-e4xd3 0-1`;
