/** Text as people type it. Lengths count code points, as Python's do. */

const SPACES = /[\p{White_Space}\x1c-\x1f]+/u;
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/gu;
const LIGATURES = new Map(Object.entries({ œ: "oe", æ: "ae", "’": "'" }));
const LAST_SORTED_ACCENT = "\u0345";

/** @param {string} text */
export const lengthOf = (text) => [...text].length;

/** @param {string} text @param {number} length */
export const cut = (text, length) => [...text.slice(0, 2 * length)].slice(0, length).join("");

/** @param {string} text */
const spaced = (text) => text.split(SPACES).filter(Boolean).join(" ");

/**
 * JavaScript has no case folding. This round trip joins the same letters, but for Turkish ı.
 * @param {string} letter
 */
const caseless = (letter) => (letter === "ı" ? letter : letter.toLowerCase().toUpperCase().toLowerCase());

/** JavaScript shows a combining class only by how it sorts accents. @param {string} mark */
const combines = (mark) => (LAST_SORTED_ACCENT + mark).normalize("NFD")[0] !== LAST_SORTED_ACCENT;

/** Drop case, accents and extra spaces, so that `Helene` and ` HÉLÈNE` compare equal. @param {string} text */
export function fold(text) {
  const letters = Array.from(text.normalize("NFKD"), caseless).map((found) => LIGATURES.get(found) ?? found);
  return spaced(letters.join("").replace(/\p{M}/gu, (mark) => (combines(mark) ? "" : mark)));
}

/** One printable line. @param {string} text */
export function tidy(text) {
  return spaced(spaced(text).replace(UNPRINTABLE, "")).normalize("NFC");
}
