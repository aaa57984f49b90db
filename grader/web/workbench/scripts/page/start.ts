// No work is read before the page knows whose it may show.

import "./python.ts";
import { element, say } from "./document.ts";
import { Platform } from "./platform/api.ts";
import { PlatformStore } from "./platform/store.ts";
import { earlierWork, people, whoIsThere } from "./work/people.ts";
import { openShelf } from "./work/shelf.ts";
import { BrowserStore, prefixOf } from "./work/storage.ts";
import { opening } from "./work/work.ts";

async function start(): Promise<void> {
  element("no-script").remove();
  element("total").textContent = say("starting");
  document.body.inert = true;
  const platform = Platform.found();
  await openShelf();
  if (platform) {
    const prefix = prefixOf(`@${platform.student}`);
    const earlier = platform.hasWork() ? undefined : await earlierWork(prefix, people());
    opening.store = (adopt) => new PlatformStore(prefix, adopt, platform, earlier);
  } else {
    const person = await whoIsThere(people());
    opening.store = (adopt) => new BrowserStore(prefixOf(person), adopt);
  }
  await import("./main.ts");
  document.body.inert = false;
}

start();
