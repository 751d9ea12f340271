// The page in a headless browser, which `page/support.js` chooses. The parts run in one process, so that they share it.
// The tests whose names start with "main:" run in Firefox too, and those with "every:" in Firefox and WebKit.

import "./page/released.js";
import "./page/playing.js";
import "./page/pasting.js";
import "./page/history.js";
import "./page/trouble.js";
import "./page/teaching.js";
import "./page/looks.js";
import "./page/touch.js";
import "./page/slips.js";
import "./page/sharing.js";
import "./page/gomoku.js";
import "./page/file.js";
