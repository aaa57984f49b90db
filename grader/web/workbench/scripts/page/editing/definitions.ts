// The functions and classes in a text. It goes by indentation, so it holds while a line is half written.

export interface Definition {
  name: string;
  /** From the beginning of its first line to that of the next thing, with the empty lines between. */
  from: number;
  to: number;
}

const UNREAD = /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#.*/g;

/** With strings and comments blotted out. Every line keeps its length. */
export function codeIn(text: string): string {
  return text.replace(UNREAD, (found) => found.replace(/./g, "~"));
}

/** Outer ones come before those inside them. */
export function definitions(text: string): Definition[] {
  const code = codeIn(text);
  const [found, open] = [[] as Definition[], [] as [indent: number, one: Definition][]];
  for (const line of code.matchAll(/^([ \t]*)(?:(?:async +)?(?:def|class) +([\p{L}\w]+)|[\p{L}_@])/gmu)) {
    const indent = line[1].length;
    while (open.length && open[open.length - 1][0] >= indent) (open.pop() as (typeof open)[0])[1].to = line.index;
    if (!line[2]) continue;
    const one = { name: line[2], from: line.index, to: text.length + 1 };
    found.push(one);
    open.push([indent, one]);
  }
  return found;
}

/** Its text, without the empty lines and the comments that lead to the next thing. */
export function textOf(text: string, { from, to }: Definition): string {
  const lines = text.slice(from, to).split("\n");
  const indent = lines[0].search(/\S/);
  const isFiller = (line: string) => !line.trim() || (/^\s*#/.test(line) && line.search(/\S/) <= indent);
  return lines.slice(0, lines.findLastIndex((line) => !isFiller(line)) + 1).join("\n");
}
