// Says what has gone wrong, beside the controls that were used last.

import { element } from "./dom.js";

const [notices, error, trouble, cause, retry, words] = ["notices", "error", "trouble", "cause", "retry", "words"].map((id) => element(id, HTMLElement));

/**
 * Clears the notices. The next ones appear with the settings that hold `control`, or else under the game.
 * @param {Element} control
 */
export function moveNoticesTo(control) {
  error.textContent = "";
  clearTrouble();
  (control.closest("aside > *") ?? words).append(notices);
}

/**
 * Says why some input was not used. It stays until the user does something else.
 * @param {string} message
 */
export function showError(message) {
  error.textContent = message[0].toUpperCase() + message.slice(1);
  notices.scrollIntoView({ block: "nearest" });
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
  notices.scrollIntoView({ block: "nearest" });
}

export function clearTrouble() {
  trouble.hidden = true;
}
