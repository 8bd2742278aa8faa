// Turns keys into tosses. A face of several characters, such as a d20's 12, takes several keys.

export type Typing =
  /** The start of a face, or nothing. */
  | { kind: "begun"; text: string }
  | { kind: "toss"; symbol: number }
  | { kind: "unknown"; text: string };

const ENDS = ["Enter", " ", ","];

export function hasLongFaces(symbols: string[]): boolean {
  return symbols.some((symbol) => [...symbol].length > 1);
}

/** The face that is `text`, in its own case or failing that in any. */
function named(symbols: string[], text: string): Typing {
  const exact = symbols.indexOf(text);
  const symbol = exact >= 0 ? exact : symbols.findIndex((each) => each.toLowerCase() === text.toLowerCase());
  return symbol >= 0 ? { kind: "toss", symbol } : { kind: "unknown", text };
}

/** What `key` makes of the text that was `begun`; nothing if the key has no part in it. */
export function afterKey(symbols: string[], begun: string, key: string): Typing | undefined {
  const isCharacter = [...key].length === 1;
  const text = begun + key;
  const possible = isCharacter ? symbols.filter((symbol) => symbol.toLowerCase().startsWith(text.toLowerCase())) : [];
  if (possible.some((symbol) => symbol.length > text.length)) return { kind: "begun", text };
  if (possible.length > 0) return named(symbols, text);
  if (!begun) return undefined;
  if (ENDS.includes(key)) return named(symbols, begun);
  if (key === "Backspace") return { kind: "begun", text: [...begun].slice(0, -1).join("") };
  if (key === "Escape") return { kind: "begun", text: "" };
  return isCharacter ? { kind: "unknown", text } : undefined;
}
