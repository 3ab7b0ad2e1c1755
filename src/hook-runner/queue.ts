interface Job {
  readonly start: () => void;
  readonly alone: boolean;
}

/** Starts tasks in the order given, `limit` at a time. */
export class Queue {
  private readonly first: Job[] = [];
  /** Reversed, so that taking the next is cheap. */
  private next: Job[] = [];
  private readonly later: Job[] = [];
  private free: number;

  constructor(private readonly limit: number) {
    this.free = limit;
  }

  /** A task that runs `alone` goes ahead of all that wait, once those under way have ended. */
  async run<T>(task: () => Promise<T>, { alone = false } = {}): Promise<T> {
    await new Promise<void>((start) => {
      (alone ? this.first : this.later).push({ start, alone });
      this.advance();
    });
    try {
      return await task();
    } finally {
      this.free += alone ? this.limit : 1;
      this.advance();
    }
  }

  private advance(): void {
    for (;;) {
      if (this.next.length === 0) this.next = this.later.splice(0).reverse();
      const waiting = this.first.length > 0 ? this.first : this.next;
      const job = waiting.at(-1);
      const places = job?.alone ? this.limit : 1;
      if (!job || places > this.free) return;
      waiting.pop();
      this.free -= places;
      job.start();
    }
  }
}
