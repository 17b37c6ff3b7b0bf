/** The page's language. Messages are English, with `{name}` placeholders, as on the server. */

type Values = Record<string, string | number>;

/** This page's messages and refusals in its language, from `yam.web.words`. */
const words: {
  messages: Record<string, string[] | undefined>;
  refusals: Record<string, string | undefined>;
} = Reflect.get(globalThis, "yamWords") ?? { messages: {}, refusals: {} };

export const language = globalThis.document?.documentElement.lang ?? "en";

function fill(text: string, values: Values) {
  return text.replace(/\{(\w+)\}/g, (placeholder, name) => String(values[name] ?? placeholder));
}

/** The build finds messages by their call, so `message` is always a plain string in double quotes. */
export function _(message: string, values?: Values) {
  const text = words.messages[message]?.[0] ?? message;
  return values ? fill(text, values) : text;
}

/** The form that suits `n`, which the message may show as `{n}`. */
export function ngettext(singular: string, plural: string, n: number, values: Values = {}) {
  const many = language === "fr" ? Math.abs(n) > 1 : Math.abs(n) !== 1;
  return fill((words.messages[singular] ?? [singular, plural])[Number(many)], { n, ...values });
}

/** The sentence for a refusal's code. */
export function explain(code: string, details: Values = {}) {
  return fill(words.refusals[code] ?? code, details);
}

/** A number with a true minus sign and the language's decimal mark. */
export function number(value: number, decimals = 0) {
  const text = value
    .toFixed(decimals)
    .replace(/^-(?=[0.]+$)/, "")
    .replace("-", "−");
  return language === "fr" ? text.replace(".", ",") : text;
}

export function signed(value: number) {
  return (value < 0 ? "" : "+") + number(value);
}

/** Only what is certain, or impossible, shows as 100 or 0. */
export function percent(chance: number) {
  const shown = chance > 0 && chance < 1 ? Math.min(Math.max(100 * chance, 0.1), 99.9) : 100 * chance;
  const decimals = Number((shown > 0 && shown < 9.95) || (shown > 99 && shown < 100));
  return number(shown, decimals) + (language === "fr" ? "\u00a0%" : "%");
}

const dateFormats = new Map<string, Intl.DateTimeFormat>();

/** Making one takes far longer than using it, and a list has a date on each line. */
function dateFormat(options: Intl.DateTimeFormatOptions) {
  const key = JSON.stringify(options);
  const format = dateFormats.get(key) ?? new Intl.DateTimeFormat(language, options);
  dateFormats.set(key, format);
  return format;
}

/** A day, with its year unless that is this one. */
export function dateInWords(date: Date, time?: Intl.DateTimeFormatOptions) {
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  const text = dateFormat({ year, month: "long", day: "numeric", ...time }).format(date);
  return (language === "fr" ? text.replace(/^1\s/, "1er ") : text).replace(" ", "\u00a0");
}

/** Such as "Zoé, Inès and Léa". */
export function listInWords(items: string[]) {
  return new Intl.ListFormat(language === "fr" ? "fr" : "en-GB").format(items);
}

export function botName(level: string) {
  const names: Record<string, string> = {
    novice: _("The Novice"),
    regular: _("The Regular"),
    expert: _("The Expert"),
  };
  return names[level] ?? _("The Queen");
}
