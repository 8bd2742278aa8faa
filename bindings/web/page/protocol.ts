// What the page and its workers say to each other.

export type Value = string | number | boolean | { name: string; text: string };
/** Options under the command line's names. */
export type Options = Record<string, Value | Value[] | undefined>;
/** The library's `Request`. */
export type Request = { command: string } & Options;
export type Format = "json" | "csv" | "svg" | "html-fragment";
export type Score = "first" | "tricks" | "cards" | "matches";

/** A game as the library understood it. Two ways of typing one game give the same description. */
export interface Description {
  /** The JSON's `game`, of which the page reads only these fields. */
  rules: { source: string; score: Score; flips?: number; own_coins?: boolean };
  patterns: string[];
  symbols: string[];
}

/** One appearance of a player's pattern. `end` counts the symbols through its last. */
export interface Run {
  player: number;
  length: number;
  end: number;
}

/** A player's number, or `null` for a draw. */
export type Winner = number | null;

export interface PlayedGame {
  /** With own coins, each is every player's symbol, with a bar between them. */
  symbols: string[];
  runs: Run[];
  points: number[];
  winner: Winner;
}

export interface File {
  name: string;
  bytes: Uint8Array;
}

/** The request of `describe` and of those after it names a game. */
export interface Jobs {
  answer(request: Request, formats: Format[]): string[];
  /** Does all but play. */
  check(request: Request): void;
  /** The first cells of each column, if the file is a sheet with several. */
  columns(file: File): string[][];
  describe(request: Request): Description;
  deal(request: Request): PlayedGame;
  /** The games that the tosses finish. */
  score(request: Request, tosses: string[]): PlayedGame[];
  read(request: Request, file: File, column?: string): { tosses: string[]; notes: string[] };
  csv(request: Request, tosses: string[]): string;
}

export type ToWorker = { module: WebAssembly.Module } | { job: keyof Jobs; inputs: unknown[] };

export type FromWorker =
  | { kind: "snapshot"; json: string }
  | { kind: "done"; value: unknown }
  | { kind: "refused"; message: string; option?: string; hasCrashed: boolean };
