// Says what has gone wrong, beside the controls that were used last.

import { element } from "./dom.js";

const [notices, error, trouble, cause, retry] = ["notices", "error", "trouble", "cause", "retry"].map((id) => element(id, HTMLElement));

/**
 * Clears the notices. The next ones appear at the end of the section that holds `control`.
 * @param {Element} control
 */
export function moveNoticesTo(control) {
  error.textContent = "";
  clearTrouble();
  control.closest("section, form")?.append(notices);
}

/**
 * Says why some input was not used. It stays until the user does something else.
 * @param {string} message
 */
export function showError(message) {
  error.textContent = withFieldNames(message[0].toUpperCase() + message.slice(1));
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

/**
 * The library names an option by its flag, such as `--size`. Here it is the form's field of that name,
 * or else a parameter of the address.
 * @param {string} message
 */
function withFieldNames(message) {
  return message.replace(/(?<= )--?([a-z]+)/g, (_, name) => {
    const label = notices.parentElement?.querySelector(`label:has([name="${name}"]) span`);
    return `“${label?.textContent ?? name}”`;
  });
}
