// What the page and its workers say to each other.

export type Value = string | number | boolean | { name: string; text: string };
/** The library's `Request`: a command, and options under the command line's names. */
export type Request = { command: string } & Record<string, Value | Value[] | undefined>;
export type Format = "json" | "csv" | "svg" | "html-fragment";

export interface Outcome {
  pattern?: string;
  exact: string | null;
  probability: number;
}

export interface Race {
  players: Outcome[];
  draw: Outcome;
  symbols: string[];
  lengths: number[];
  isEndless: boolean;
}

export interface Game {
  symbols: string[];
  /** For each symbol, the players whose pattern it completed. */
  finishers: number[][];
  points: number[];
  winner: number | null;
}

export interface Scored {
  winners: (number | null)[];
  last: Game | null;
  unfinished: string[];
}

/** The request of each but the first two is the race's `odds`. */
export interface Jobs {
  answer(request: Request, formats: Format[]): string[];
  /** Does all but play. */
  check(request: Request): void;
  describe(request: Request): Race;
  deal(request: Request): Game;
  score(request: Request, tosses: string[]): Scored;
  read(request: Request, name: string, bytes: Uint8Array): { tosses: string[]; notes: string[] };
  csv(request: Request, tosses: string[]): string;
}

export type ToWorker = { module: WebAssembly.Module } | { job: keyof Jobs; inputs: unknown[] };

export type FromWorker =
  | { kind: "snapshot"; json: string }
  | { kind: "done"; value: unknown }
  | { kind: "refused"; message: string; option?: string; hasCrashed: boolean };
