import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Operator, Show } from "./show.js";

test("a client of the stateless revision lists, reads and calls", async (t) => {
  const show = await Show.play(t);
  const operator = await Operator.at(show);
  const client = new Client(
    { name: "assistant", version: "1" },
    { versionNegotiation: { mode: { pin: "2026-07-28" } } },
  );
  await client.connect(new StdioClientTransport(show.server));
  t.after(() => client.close());
  assert.equal(client.getProtocolEra(), "modern");
  assert.equal(client.getServerVersion().name, "limn");

  assert.equal((await client.listTools()).tools.length, 17);
  const [{ uri }] = (await client.listResources()).resources;
  assert.match((await client.readResource({ uri })).contents[0].text, /# Worked effects/);
  await assert.rejects(client.readResource({ uri: "limn://other" }), /limn:\/\/guide/);

  assert.equal((await client.callTool({ name: "remove_binding", arguments: { id: "bark" } })).isError, false);
  await operator.sees("design", "000000 00ff00");
  const { content } = await client.callTool({ name: "get_preview" });
  assert.deepEqual(
    content.map(({ type }) => type),
    ["text", "image"],
  );
  await assert.rejects(client.callTool({ name: "promote" }), /unknown tool/);
});
