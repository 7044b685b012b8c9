/** Starts the page. */

import { startAnalysis } from "./analysis.js";
import { catalog as askCatalog } from "./api.js";
import { enqueue, resume } from "./game.js";
import { guardButtons } from "./input/buttons.js";
import { listenToField } from "./input/field.js";
import { listenToPointer } from "./input/pointer.js";
import { listenToKeys } from "./input/typing.js";
import { synchronise } from "./library.js";
import { followLinks } from "./link.js";
import { offerHints, startOpponent } from "./opponent.js";
import { catalog } from "./rules.js";
import { adopt, keepGame } from "./storage.js";
import { translatePage } from "./translate.js";
import { showBoard } from "./views/board.js";
import { showControls } from "./views/controls.js";
import { showGraph } from "./views/graph.js";
import { showLesson } from "./views/lesson.js";
import { showLibrary } from "./views/library.js";
import { showLoad } from "./views/load.js";
import { showMoveList } from "./views/move-list.js";
import { showNewGame } from "./views/new-game.js";
import { showPanels } from "./views/panels.js";
import { showPlayers } from "./views/players.js";
import { showRatedMoves } from "./views/rated-moves.js";
import { showReview } from "./views/review.js";
import { showSetup } from "./views/setup.js";
import { showShare } from "./views/share.js";
import { showStatus } from "./views/status.js";
import { showSteps } from "./views/steps.js";
import { showSupply } from "./views/supply.js";

translatePage();
keepGame();
enqueue(async () => adopt(Object.assign(catalog, await askCatalog()).usual));
enqueue(synchronise);
enqueue(resume);
followLinks();

showBoard();
showPlayers();
showStatus();
showPanels();
showControls();
showNewGame();
showMoveList();
showSteps();
showRatedMoves();
showGraph();
showReview();
showLesson();
showSetup();
showLoad();
showShare();
showLibrary();
showSupply();

guardButtons();
listenToKeys();
listenToField();
listenToPointer();

startOpponent();
offerHints();
startAnalysis();
