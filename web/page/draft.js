// Keeps what is typed into Check for as long as the tab lives, so that a reload loses nothing.

import { byId } from "./dom.js";

const KEY = "queens draft";

export function chosenKind() {
  return document.querySelector("[name=kind]:checked")?.getAttribute("value") ?? "boards";
}

export function saveDraft() {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ kind: chosenKind(), text: byId("text").value }));
  } catch {
    // The browser may forbid storage, or have no room. The text is still in its field.
  }
}

export function restoreDraft() {
  try {
    const { kind, text } = JSON.parse(sessionStorage.getItem(KEY) ?? "");
    byId("text").value = text;
    for (const choice of byId("kinds").querySelectorAll("input")) {
      if (choice.value === kind && !choice.disabled) choice.checked = true;
    }
  } catch {
    // There is no draft.
  }
}
