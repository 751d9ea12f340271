// Says what has gone wrong or has changed, beside the controls that were used last.

import { element } from "./dom.js";

const [notices, error, news, cleared, words] = ["notices", "error", "news", "cleared", "words"].map((id) => element(id, HTMLElement));
const [trouble, cause, retry] = ["trouble", "cause", "retry"].map((id) => element(id, HTMLElement));

const bringIntoView = () => notices.scrollIntoView({ block: "nearest" });

/**
 * Clears the last error and news. The next notices appear with the settings that hold `control`, or else under the game.
 * @param {Element} control
 */
export function moveNoticesTo(control) {
  error.textContent = news.textContent = "";
  const section = control.closest("aside > *");
  // Moving them takes the focus from their buttons.
  if (notices.parentElement === (section ?? words)) return;
  if (section) section.append(notices);
  else words.prepend(notices);
}

/**
 * Says why some input was not used. It stays until the user does something else.
 * @param {string} message
 */
export function showError(message) {
  error.textContent = message[0].toUpperCase() + message.slice(1);
  bringIntoView();
}

/** @param {string} message */
export function showNews(message) {
  news.textContent = message;
  bringIntoView();
}

/** @param {boolean} isOffered Whether there is a cleared game to bring back. */
export function offerToRestore(isOffered) {
  const isNew = isOffered && cleared.hidden;
  cleared.hidden = !isOffered;
  if (isNew) bringIntoView();
}

/**
 * Says that a request is slow or has failed, and offers another try.
 * @param {string} message
 * @param {() => void} tryAgain
 */
export function showTrouble(message, tryAgain) {
  cause.textContent = message;
  retry.onclick = tryAgain;
  trouble.hidden = false;
  bringIntoView();
}

export function clearTrouble() {
  trouble.hidden = true;
}
