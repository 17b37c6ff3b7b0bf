/** The page's language. Messages are English, with `{name}` placeholders, as on the server. */

import { recall } from "./memory.js";

/** @typedef {Record<string, string | number>} Values */

const page = document.documentElement;
/** A server's pages come in the reader's language. Those that need no server are one file for both. */
export const translatesItself = page.hasAttribute("data-untranslated");

if (translatesItself) {
  const wishes = [
    new URLSearchParams(location.search).get("lang"),
    recall("language", ""),
    ...navigator.languages,
  ];
  page.lang = wishes.map((wish) => wish?.slice(0, 2)).find((code) => code === "fr" || code === "en") ?? "en";
}

export const language = page.lang;

/** @type {{french: Record<string, string[] | undefined>, refusals: Record<string, string | undefined>}} */
const words = Reflect.get(globalThis, "yamWords");
const messages = language === "fr" ? words.french : {};

/** @param {string} text @param {Values} values */
function fill(text, values) {
  return text.replace(/\{(\w+)\}/g, (placeholder, name) => String(values[name] ?? placeholder));
}

/** @param {string} message @param {Values} [values] */
export function _(message, values = {}) {
  return fill(messages[message]?.[0] ?? message, values);
}

/**
 * The form that suits `n`, which the message may show as `{n}`.
 * @param {string} singular @param {string} plural @param {number} n @param {Values} [values]
 */
export function ngettext(singular, plural, n, values = {}) {
  const many = language === "fr" ? Math.abs(n) > 1 : Math.abs(n) !== 1;
  return fill((messages[singular] ?? [singular, plural])[Number(many)], { n, ...values });
}

/** The sentence for a refusal's code. @param {string} code @param {Values} [details] */
export function explain(code, details) {
  const sentence = words.refusals[code] ?? code;
  return fill(messages[sentence]?.[0] ?? sentence, details ?? {});
}

/** A number with a true minus sign and the language's decimal mark. @param {number} value */
export function number(value, decimals = 0) {
  const text = value
    .toFixed(decimals)
    .replace(/^-(?=[0.]+$)/, "")
    .replace("-", "−");
  return language === "fr" ? text.replace(".", ",") : text;
}

/** @param {number} value */
export function signed(value) {
  return (value < 0 ? "" : "+") + number(value);
}

/** Only what is certain, or impossible, shows as 100 or 0. @param {number} chance */
export function percent(chance) {
  const shown = chance > 0 && chance < 1 ? Math.min(Math.max(100 * chance, 0.1), 99.9) : 100 * chance;
  const decimals = Number((shown > 0 && shown < 9.95) || (shown > 99 && shown < 100));
  return number(shown, decimals) + (language === "fr" ? "\u00a0%" : "%");
}

/** A day, with its year unless that is this one. @param {Date} date @param {Intl.DateTimeFormatOptions} [time] */
export function dateInWords(date, time) {
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  const text = date.toLocaleString(language, { year, month: "long", day: "numeric", ...time });
  return (language === "fr" ? text.replace(/^1\s/, "1er ") : text).replace(" ", "\u00a0");
}

/** @param {string} level */
export function botName(level) {
  return (
    { novice: _("The Novice"), regular: _("The Regular"), expert: _("The Expert") }[level] ?? _("The Queen")
  );
}
