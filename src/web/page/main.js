/** Starts the page. */

import { startAnalysis } from "./analysis.js";
import { enqueue, resume } from "./game.js";
import { guardButtons } from "./input/buttons.js";
import { listenToField } from "./input/field.js";
import { listenToPointer } from "./input/pointer.js";
import { listenToKeys } from "./input/typing.js";
import { followLinks } from "./link.js";
import { offerHints, startOpponent } from "./opponent.js";
import { keepGame } from "./storage.js";
import { translatePage } from "./translate.js";
import { showBoard } from "./views/board.js";
import { showControls } from "./views/controls.js";
import { showGraph } from "./views/graph.js";
import { showLibrary } from "./views/library.js";
import { showMoveList } from "./views/move-list.js";
import { showPlayers } from "./views/players.js";
import { showRatedMoves } from "./views/rated-moves.js";
import { showRecords } from "./views/records.js";
import { showReview } from "./views/review.js";
import { showSetup } from "./views/setup.js";
import { showStatus } from "./views/status.js";
import { showSteps } from "./views/steps.js";

translatePage();
keepGame();
enqueue(resume);
followLinks();

showBoard();
showPlayers();
showStatus();
showControls();
showMoveList();
showSteps();
showRatedMoves();
showGraph();
showReview();
showSetup();
showRecords();
showLibrary();

guardButtons();
listenToKeys();
listenToField();
listenToPointer();

startOpponent();
offerHints();
startAnalysis();
