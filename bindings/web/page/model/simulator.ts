// Runs a simulation. Each worker plays one shard, and another merges what they have so far.

import { pause } from "../dom";
import { Dropped, Engine } from "../engine";
import type { Request } from "../protocol";
import type { Simulation } from "./results";

const MOST_WORKERS = 16;
const MILLISECONDS_A_FRAME = 150;
const UNWATCHED_MILLISECONDS_A_FRAME = 1000;
const merger = new Engine();

export function mergeOf(shards: string[]): Request {
  return { command: "merge", files: shards.map((text, at) => ({ name: `part ${at + 1}`, text })) };
}

export class Simulator {
  private players: Engine[] = [];
  private shards: string[] = [];
  private started = performance.now();
  private lastHeard = this.started;
  private lastFrame = this.started;

  /** `simulation` is kept up to date, and `whenChanged` is called each time. */
  constructor(
    readonly simulation: Simulation,
    private whenChanged: () => void,
  ) {}

  /** Plays a `sim` to its end, or until it is stopped. Frames on the way are few unless it `isWatched`. */
  async run(request: Request, isWatched: () => boolean): Promise<void> {
    const count = Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS);
    const playing = Promise.all(Array.from({ length: count }, (_, at) => this.play({ ...request, shard: `${at}/${count}` }, at)));
    const ending = playing.then(
      () => ({ stage: "done" as const, failure: undefined }),
      (thrown: unknown) => ({ stage: "stopped" as const, failure: thrown instanceof Dropped ? undefined : thrown }),
    );
    try {
      while (!(await Promise.race([ending, pause(MILLISECONDS_A_FRAME)]))) {
        if (isWatched() || performance.now() > this.lastFrame + UNWATCHED_MILLISECONDS_A_FRAME) await this.makeFrame();
      }
      const { stage, failure } = await ending;
      if (failure) throw failure;
      await this.makeFrame();
      this.simulation.stage = stage;
    } finally {
      for (const player of this.players) player.close();
      if (this.simulation.stage !== "done") this.simulation.stage = "stopped";
    }
  }

  /** The games so far are kept. */
  stop(): void {
    this.simulation.stage = "stopping";
    for (const player of this.players) player.close();
  }

  private async play(request: Request, at: number): Promise<void> {
    const take = (json: string): void => {
      this.shards[at] = json;
      this.lastHeard = performance.now();
    };
    const player = new Engine(take);
    this.players.push(player);
    take(await player.render(request, "json"));
  }

  private async makeFrame(): Promise<void> {
    const shards = this.shards.filter((shard) => shard);
    if (shards.length === 0) return;
    const seconds = (this.lastHeard - this.started) / 1000;
    const [html = "", json = ""] = await merger.run("answer", mergeOf(shards), ["html-fragment", "json"]);
    const { games, planned_games: plannedGames } = JSON.parse(json) as { games: number; planned_games: number };
    this.simulation.frame = { shards, html, games, plannedGames, seconds };
    this.lastFrame = performance.now();
    this.whenChanged();
  }
}
