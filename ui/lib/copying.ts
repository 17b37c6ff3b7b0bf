/** Handing a link or a message to another app. */

import { _ } from "./i18n.ts";
import { toast } from "./toast.tsx";

/** Copy what a field or an element shows, and tell whether that worked. If not, she is asked to. */
export async function copy(source: HTMLElement) {
  const isField = source instanceof HTMLInputElement || source instanceof HTMLTextAreaElement;
  try {
    await navigator.clipboard.writeText(isField ? source.value : (source.textContent ?? ""));
    return true;
  } catch {
    // Over plain http only the old command can copy, and it takes the selection.
    if (isField) source.select();
    else getSelection()?.selectAllChildren(source);
  }
  if (document.execCommand("copy")) {
    getSelection()?.removeAllRanges();
    return true;
  }
  source.scrollIntoView({ block: "center" });
  toast(_("Copy the selected text, then paste it in a message."));
  return false;
}

/** Open the share sheet, or where there is none, copy. Tells whether it copied. */
export async function shareOrCopy(data: ShareData, source: HTMLElement) {
  try {
    await navigator.share(data);
    return false;
  } catch (error) {
    // She has closed the sheet, or it is open already.
    if (error instanceof DOMException && ["AbortError", "InvalidStateError"].includes(error.name))
      return false;
    return copy(source);
  }
}
