/** What this browser remembers. Storage may be full or forbidden, and the game must go on all the same. */

/** What could not be stored, for the life of this page. */
const unsaved = new Map<string, string>();

export function recall<T>(key: string, fallback: T): T {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(`yam.${key}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

export function remember(key: string, value: unknown) {
  try {
    localStorage.setItem(`yam.${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, JSON.stringify(value));
  }
}

/** Whether what was last remembered under this key will outlive the page. */
export function isSaved(key: string) {
  return !unsaved.has(key);
}
