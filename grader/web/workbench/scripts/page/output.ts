// The Run button, and what it prints.

import type { Output } from "../messages.ts";
import { element, say } from "./document.ts";
import type { Editor } from "./editor.ts";
import { showTab } from "./layout.ts";
import { ask } from "./python.ts";

let latest = new AbortController();

function show({ printed, waits, failed, ending, line }: Output): void {
  const [end, place] = [element("ending"), element("ending-line")];
  element("printed").textContent = printed;
  element("ending-text").textContent = ending;
  end.className = failed ? "failed" : "";
  place.hidden = !line;
  place.dataset.line = String(line);
  place.textContent = say("line", { line: line ?? 0 });
  element("typing").hidden = !waits;
  if (waits) element("typed").focus();
  end.scrollIntoView({ block: "nearest" });
}

function showOnly(ending: string, failed: boolean): void {
  show({ printed: "", waits: false, failed, ending, line: null });
}

export function run(editor: Editor): void {
  const values = { code: editor.code, typed: [] as string[], seed: Math.floor(Math.random() * 2 ** 30) };
  const start = () => {
    latest.abort();
    latest = new AbortController();
    const onReply = (output: Output) => {
      show(output);
      if (editor.code !== values.code) return;
      editor.mark("fault", output.line, output.ending);
      if (output.line) editor.reveal(output.line);
    };
    ask("run", values, onReply, latest.signal).catch((error) => showOnly(error.message, true));
  };
  element("typing").onsubmit = (event) => {
    const typed = element<HTMLInputElement>("typed");
    event.preventDefault();
    values.typed.push(typed.value);
    typed.value = "";
    start();
  };
  showTab("output");
  showOnly(say("running"), false);
  start();
}
