/**
 * `steering` reaches the model once the running tools are done, `followUp` when the agent would otherwise stop, and
 * `nextTurn` together with the next prompt.
 */
export type QueueName = "steering" | "followUp" | "nextTurn";

export interface QueuedMessage {
  queue: QueueName;
  text: string;
}

export class Queues {
  #waiting: readonly QueuedMessage[] = [];

  get waiting(): readonly QueuedMessage[] {
    return this.#waiting;
  }

  add(queue: QueueName, text: string): void {
    this.#waiting = [...this.#waiting, { queue, text }];
  }

  /** Hands up to `limit` messages to `send`, and says whether there were any. One that `send` throws on stays queued. */
  deliver(queue: QueueName, send: (text: string) => void, limit = Infinity): boolean {
    const due = this.#waiting.filter((message) => message.queue === queue).slice(0, limit);
    for (const message of due) {
      send(message.text);
      this.#waiting = this.#waiting.filter((other) => other !== message);
    }
    return due.length > 0;
  }

  clear(): void {
    this.#waiting = [];
  }
}
