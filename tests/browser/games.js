/** Games and positions that several tests play. */

/** White wins with placements, slides and seven mills; Black flies at the end. */
export const WHOLE_GAME = [
  "2:4 7:7 6:4 3:5 2:6 1:7 2:2*7:7 7:1 6:6 3:4 6:2*3:4 5:4 4:2*5:4 4:6 5:4 4:7 7:4*4:6 5:3",
  "6:6-4:6 1:7-1:4 6:4-6:6*3:5 1:4-1:7 6:6-6:4*4:7 5:3-4:5 4:6-6:6*4:5",
].join(" ");

/** White closes a mill with 4:2-4:3. Black's 1:1, 1:4 and 1:7 are protected, 6:6 is not. */
export const MILL_AHEAD = "bbb/.../w../.w..../w../..b/w.. w 0 0";
