// Real tosses, which the browser keeps. They belong to a coin or a die, and not to any patterns.

import type { Race } from "./race";

/** The library's limit. */
export const MOST_TOSSES = 100_000;
const MOST_UNDONE = 50;

function isTosses(stored: unknown, symbols: number): stored is number[] {
  return Array.isArray(stored) && stored.every((toss) => Number.isInteger(toss) && toss >= 0 && toss < symbols);
}

export class TossLog {
  /** Each toss, as its place among the race's symbols. Every change makes a new list. */
  tosses: number[] = [];
  /** Whether leaving the page would lose tosses: the browser refused to keep them, and no file has them. */
  isAtRisk = false;
  private earlier: number[][] = [];

  constructor(
    readonly storageKey: string,
    private symbols: number,
  ) {
    this.restore();
  }

  /** Takes up what the browser holds, which another tab may have changed. */
  restore(): void {
    if (this.isAtRisk) return;
    try {
      const stored: unknown = JSON.parse(localStorage.getItem(this.storageKey) ?? "[]");
      if (isTosses(stored, this.symbols) && stored.join() !== this.tosses.join()) [this.tosses, this.earlier] = [stored, []];
    } catch {
      // Storage is refused, or holds something else. The first change will show which.
    }
  }

  replace(tosses: number[]): void {
    this.earlier = [...this.earlier.slice(-MOST_UNDONE), this.tosses];
    this.store(tosses);
  }

  /** Past the changes that are remembered, it takes back the last toss. */
  undo(): void {
    this.store(this.earlier.pop() ?? this.tosses.slice(0, -1));
  }

  get canUndo(): boolean {
    return this.earlier.length > 0 || this.tosses.length > 0;
  }

  private store(tosses: number[]): void {
    this.tosses = tosses;
    try {
      localStorage.setItem(this.storageKey, JSON.stringify(tosses));
      this.isAtRisk = false;
    } catch {
      this.isAtRisk = tosses.length > 0;
    }
  }
}

export const tossLogs = new Map<string, TossLog>();

/** Every spelling of a coin shares one log. A die has one for its faces. */
export function tossLogOf({ source, symbols }: Race): TossLog {
  const key = `penney tosses ${source === "die" ? JSON.stringify(symbols) : "coin"}`;
  const log = tossLogs.get(key) ?? new TossLog(key, symbols.length);
  tossLogs.set(key, log);
  return log;
}
