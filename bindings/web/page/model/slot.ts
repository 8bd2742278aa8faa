// A value that a worker is asked for once.

import { Dropped, type Engine } from "../engine";

export class Slot<Value> {
  value?: Value;
  /** What was thrown instead. */
  failure?: unknown;
  private filling?: Promise<void>;

  /** Starts `work`, unless it is under way or done. Whatever else `engine` was doing is dropped. */
  fill(engine: Engine, work: () => Promise<Value>, whenFilled: () => void): Promise<void> {
    if (this.filling) return this.filling;
    engine.drop();
    this.filling = work().then(
      (value) => {
        this.value = value;
        whenFilled();
      },
      (thrown: unknown) => {
        if (thrown instanceof Dropped) this.filling = undefined;
        else this.failure = thrown;
        whenFilled();
      },
    );
    return this.filling;
  }
}
