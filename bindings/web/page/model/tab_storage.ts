// Carries values over a reload of this tab. Unlike real tosses they can be had again, so a browser that refuses is let be.

/** Gives what `value` gave when this tab last left the page, if anything. */
export function keptOverReload<Value>(name: string, value: () => Value): Value | undefined {
  const key = `penney ${name}`;
  addEventListener("pagehide", () => {
    try {
      sessionStorage.setItem(key, JSON.stringify(value()));
    } catch {
      // The next load starts afresh.
    }
  });
  try {
    return (JSON.parse(sessionStorage.getItem(key) ?? "null") as Value | null) ?? undefined;
  } catch {
    return undefined;
  }
}
