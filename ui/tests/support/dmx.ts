// A DMX node and a lighting desk on loopback, both by Art-Net.

import { createSocket } from "node:dgram";
import { once } from "node:events";

/** An ArtDmx packet's start: its name, the opcode 0x5000 with the low byte first, and the protocol's version, 14. */
const HEAD = Buffer.from("Art-Net\0\x00\x50\x00\x0e", "latin1");
const UNIVERSE_AT = 14;
const LEVELS_AT = 18;

/** `frames` has the levels of every packet so far that changed its universe. */
export async function startNode() {
  const socket = createSocket("udp4").bind(0, "127.0.0.1");
  await once(socket, "listening");
  socket.unref();
  const frames: { universe: number; levels: number[] }[] = [];
  const latest = new Map<number, Buffer>();
  socket.on("message", (packet) => {
    if (!packet.subarray(0, HEAD.length).equals(HEAD)) return;
    const [universe, levels] = [packet.readUInt16LE(UNIVERSE_AT), packet.subarray(LEVELS_AT)];
    if (!latest.get(universe)?.equals(levels)) frames.push({ universe, levels: [...levels] });
    latest.set(universe, levels);
  });
  return { port: socket.address().port, frames };
}

export async function sendAsDesk(port: number, universe: number, levels: [number, number]) {
  const packet = Buffer.concat([HEAD, Buffer.from([0, 0, 0, 0, 0, levels.length, ...levels])]);
  packet.writeUInt16LE(universe, UNIVERSE_AT);
  const socket = createSocket("udp4");
  await new Promise((resolve) => socket.send(packet, port, "127.0.0.1", resolve));
  socket.close();
}
