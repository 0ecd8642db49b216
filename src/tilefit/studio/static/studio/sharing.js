// Copying the puzzle's link.

import { ask, Trouble } from "../common/api.js";
import { notify, onClick } from "../common/notices.js";

/** @import {Work} from "./work.js" */

const THIS_COMPUTER = ["127.0.0.1", "localhost", "[::1]"];

/** @param {Work} work */
export function mountSharing(work) {
  onClick("share", async () => {
    // The address may be a moment behind the last edit.
    const known = work.described && work.facts?.link;
    const url = new URL(location.href);
    url.hash = known || (await ask("describe", { body: work.design })).link;
    try {
      await navigator.clipboard.writeText(url.href);
    } catch {
      throw new Trouble("the browser would not copy the link. Copy it from the address bar");
    }
    const isLocal = THIS_COMPUTER.includes(url.hostname);
    notify(`link copied${isLocal ? ". It opens on a computer where this studio runs" : ""}`);
  });
}
