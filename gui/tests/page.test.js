// The page in headless Chromium. The parts run in one process, so that they share a browser.

import "./page/released.js";
import "./page/playing.js";
import "./page/pasting.js";
import "./page/history.js";
import "./page/trouble.js";
import "./page/teaching.js";
import "./page/looks.js";
