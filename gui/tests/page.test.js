// The page in headless Chromium. The parts run in one process, so that they share a browser.

import "./page/released.js";
import "./page/playing.js";
