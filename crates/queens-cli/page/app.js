// Switches between the views, and keeps the header in step with the address.

import * as browse from "./browse.js";
import { abandonRequests, attempt, byId, go, onClick, reset, state } from "./page.js";
import * as play from "./play.js";
import * as watch from "./watch.js";

const VIEWS = new Map(Object.entries({ watch: watch.show, play: play.show, browse: browse.show }));

function show() {
  abandonRequests();
  watch.pause();
  byId("n").value = state.n;
  for (const name of VIEWS.keys()) byId(name).hidden = name !== state.view;
  for (const tab of document.querySelectorAll("nav button")) {
    tab.ariaCurrent = tab.getAttribute("data-view") === state.view ? "page" : null;
  }
  attempt(() => {
    const view = VIEWS.get(state.view);
    if (!view)
      throw new Error("the address names no view of this page; choose Watch, Play or Browse");
    return view();
  });
}

for (const button of document.querySelectorAll("[data-view]")) {
  button.addEventListener("click", () => go({ view: button.getAttribute("data-view") ?? "" }));
}
byId("n").addEventListener("change", () =>
  go({ n: byId("n").value, step: "0", page: "0", given: "", place: "", block: "" }),
);
onClick("reset", reset);
addEventListener("statechange", show);
show();
