const queues = new Map<string, { next?: () => Promise<unknown>; drained: Promise<void> }>();

/**
 * Keeps one request in flight for each key, and of those that come meanwhile only the last, so that a drag never
 * builds a backlog. Resolves when the key is idle. `send` must not reject.
 */
export function latestOnly(key: string, send: () => Promise<unknown>): Promise<void> {
  const busy = queues.get(key);
  if (busy) {
    busy.next = send;
    return busy.drained;
  }
  const drain = async (request?: () => Promise<unknown>): Promise<void> => {
    if (!request) return void queues.delete(key);
    await request();
    const { next } = queue;
    queue.next = undefined;
    return drain(next);
  };
  const queue: { next?: () => Promise<unknown>; drained: Promise<void> } = { drained: drain(send) };
  queues.set(key, queue);
  return queue.drained;
}
