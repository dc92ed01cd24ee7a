// Shows a strategy's program, with the lines of the present step marked.

import { byId, html, write } from "./dom.js";

/** @import { Listing } from "engine/Listing" */

/** @type {Listing | null} */
let shown = null;

/**
 * @param {Listing} listing
 * @param {keyof Listing["events"]} event
 */
export function drawListing(listing, event) {
  const box = byId("code");
  const isNew = listing !== shown;
  if (isNew) box.replaceChildren(...listing.lines.map((line) => html("span", "", `${line}\n`)));
  shown = listing;

  const lines = /** @type {HTMLElement[]} */ ([...box.children]);
  const { start, end } = listing.events[event];
  lines.forEach((line, at) => (line.ariaCurrent = start <= at && at < end ? "step" : null));
  // On a phone the box is a scroll away, so its first marked line is shown by the board too.
  write("line", listing.lines[start].trim());

  // The box moves only when it must, so the recursion stays still while its lines light up.
  const top = lines[start].offsetTop;
  const bottom = lines[end - 1].offsetTop + lines[end - 1].offsetHeight;
  if (isNew) box.scrollTop = lines[Math.max(0, listing.events.solution.start - 3)].offsetTop;
  if (top < box.scrollTop) box.scrollTop = top;
  if (bottom > box.scrollTop + box.clientHeight) box.scrollTop = bottom - box.clientHeight;
}
