import type { Channel, MethodName, Params, Reason, Result, RpcError } from "./protocol";

const RETRY_MS = 500;

export class Offline extends Error {
  constructor() {
    super("The engine is not connected.");
  }
}

/** The engine refused a request. Code branches on `reason`, and only shows `message`. */
export class Refused extends Error {
  readonly reason: Reason;
  readonly data: RpcError["data"];

  constructor({ message, data }: RpcError) {
    super(message);
    this.reason = data.reason as Reason;
    this.data = data;
  }
}

export const reasonOf = (error: unknown) => (error instanceof Refused ? error.reason : undefined);

interface Message {
  id?: number;
  result?: unknown;
  error?: RpcError;
  params?: { channel: Channel; payload: unknown };
}

interface Listeners {
  onState?: () => void;
  onEvent?: (channel: Channel, payload: unknown) => void;
  onFrame?: (frame: Blob) => void;
}

/** One JSON-RPC connection to the engine that served the page. It reopens itself. */
export class Socket {
  private socket?: WebSocket;
  private lastId = 0;
  private lastAnswer?: Promise<unknown>;
  private readonly waiting = new Map<number, { resolve: (result: never) => void; reject: (error: Error) => void }>();

  constructor(private readonly listeners: Listeners) {}

  get isOpen() {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  open() {
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/${location.search}`);
    socket.onopen = () => {
      this.call("hello", { actor: "ui" }).catch(() => this.reopen());
      this.listeners.onState?.();
    };
    socket.onmessage = ({ data }: MessageEvent<string | Blob>) =>
      typeof data === "string" ? this.receive(JSON.parse(data) as Message) : this.listeners.onFrame?.(data);
    socket.onclose = () => this.reopen();
    this.socket = socket;
  }

  /** Does not wait for the close handshake, which a dead network never finishes. */
  reopen() {
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = undefined;
    for (const { reject } of this.waiting.values()) reject(new Offline());
    this.waiting.clear();
    this.listeners.onState?.();
    setTimeout(() => this.open(), RETRY_MS);
  }

  call<M extends MethodName>(method: M, params?: Params<M>): Promise<Result<M>> {
    if (!this.isOpen) return Promise.reject(new Offline());
    const id = ++this.lastId;
    this.socket?.send(JSON.stringify({ jsonrpc: "2.0", id, method, params }));
    const answer = new Promise<Result<M>>((resolve, reject) => this.waiting.set(id, { resolve, reject }));
    this.lastAnswer = answer;
    return answer;
  }

  /** Resolves once the last request has its answer, and so, since they run in order, all before it. */
  async whenIdle() {
    let awaited;
    // More requests may be sent during the wait.
    while (awaited !== this.lastAnswer) {
      awaited = this.lastAnswer;
      await Promise.allSettled([awaited]);
    }
  }

  acknowledgeFrame() {
    if (this.isOpen) this.socket?.send(new Uint8Array());
  }

  private receive({ id = 0, result, error, params }: Message) {
    if (params) return this.listeners.onEvent?.(params.channel, params.payload);
    const request = this.waiting.get(id);
    this.waiting.delete(id);
    if (error) request?.reject(new Refused(error));
    else request?.resolve(result as never);
  }
}
