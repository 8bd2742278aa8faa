// A worker, as the page sees it.

import compressed from "built/engine.gz";
import script from "built/worker.txt";
import type { Format, FromWorker, Jobs, Request, ToWorker } from "./protocol";

/** A message, and the option that it is about. `model/problem.ts` puts it in the page's words. */
export class Refusal extends Error {
  constructor(
    message: string,
    public option?: string,
  ) {
    super(message);
  }
}

/** A job was dropped, since nobody wants it any more. */
export class Dropped extends Error {}

async function compile(): Promise<WebAssembly.Module> {
  try {
    const bytes = new Blob([compressed]).stream().pipeThrough(new DecompressionStream("gzip"));
    return await WebAssembly.compile(await new Response(bytes).arrayBuffer());
  } catch {
    throw new Refusal("This page needs WebAssembly with SIMD, which every common browser has had since 2023.");
  }
}

const compiled = compile();
const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));

interface Waiting {
  resolve(value: never): void;
  reject(reason: Error): void;
}

export class Engine {
  private worker?: Promise<Worker>;
  private waiting: Waiting[] = [];

  /** `onSnapshot` gets the JSON of a simulation's games so far. */
  constructor(private onSnapshot?: (json: string) => void) {}

  run<Job extends keyof Jobs>(job: Job, ...inputs: Parameters<Jobs[Job]>): Promise<ReturnType<Jobs[Job]>> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ resolve, reject });
      this.worker ??= this.start(this.waiting);
      this.worker.then((worker) => worker.postMessage({ job, inputs } satisfies ToWorker), reject);
    });
  }

  /** The answer in one format. */
  async render(request: Request, format: Format): Promise<string> {
    return (await this.run("answer", request, [format])).join();
  }

  /** A busy worker hears no message, so it is ended, and the next job starts another. */
  drop(): void {
    if (this.waiting.length > 0) this.close(new Dropped());
  }

  close(reason: Error = new Dropped()): void {
    this.worker?.then((worker) => worker.terminate()).catch(() => undefined);
    for (const job of this.waiting.splice(0)) job.reject(reason);
    [this.worker, this.waiting] = [undefined, []];
  }

  private async start(waiting: Waiting[]): Promise<Worker> {
    const module = await compiled;
    const worker = new Worker(address);
    worker.postMessage({ module } satisfies ToWorker);
    worker.onerror = () => waiting === this.waiting && this.close(new Refusal("The browser could not start the engine."));
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (waiting !== this.waiting) return;
      if (data.kind === "snapshot") this.onSnapshot?.(data.json);
      else if (data.kind === "done") waiting.shift()?.resolve(data.value as never);
      else if (data.hasCrashed) this.close(new Refusal(data.message));
      else waiting.shift()?.reject(new Refusal(data.message, data.option));
    };
    return worker;
  }
}
