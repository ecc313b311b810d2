// An agent's whole job through one of the official TypeScript clients, which check each result against its schema.
// Usage: node official_client.mjs {sdk | client-legacy | client-auto} {stdio PROGRAM | http URL TOKEN}
import assert from "node:assert/strict";

const [flavour, transportName, target, token] = process.argv.slice(2);
const isSdk = flavour === "sdk";
const load = async (...names) => Object.assign({}, ...(await Promise.all(names.map((name) => import(name)))));
const { Client, StdioClientTransport, StreamableHTTPClientTransport } = await (isSdk
  ? load(...["index", "stdio", "streamableHttp"].map((name) => `@modelcontextprotocol/sdk/client/${name}.js`))
  : load("@modelcontextprotocol/client", "@modelcontextprotocol/client/stdio"));

const options = isSdk ? {} : { versionNegotiation: { mode: flavour.replace("client-", "") } };
const client = new Client({ name: flavour, version: "1" }, options);
const protocolErrors = [];
client.onerror = (error) => protocolErrors.push(error);
await client.connect(
  transportName === "stdio"
    ? new StdioClientTransport({ command: target, args: ["mcp"], env: process.env })
    : new StreamableHTTPClientTransport(new URL(target), { requestInit: { headers: { Authorization: `Bearer ${token}` } } }),
);

const callTool = (name, args, settings) =>
  isSdk ? client.callTool({ name, arguments: args }, undefined, settings) : client.callTool({ name, arguments: args }, settings);

async function call(name, args, settings) {
  const result = await callTool(name, args, settings);
  assert.ok(!result.isError, result.content[0].text);
  return result.structuredContent;
}

if (!isSdk) assert.equal(client.getNegotiatedProtocolVersion(), flavour === "client-auto" ? "2026-07-28" : "2025-11-25");
assert.match(client.getInstructions(), /sandbox_start/);
assert.ok((await client.listTools()).tools.length >= 8);

const { id } = await call("sandbox_start", { goal: "Try an official client" });
const exec = (cmd, more, settings) => call("sandbox_exec", { id, note: "Testing", cmd, ...more }, settings);
assert.equal((await exec("echo ≤; exit 3")).stdout, "≤\n");
assert.equal((await call("sandbox_status", { id })).agent.name, flavour);
assert.ok((await call("sandbox_list", {})).boxes.some((box) => box.id === id));

const failed = await callTool("sandbox_report", { reportId: "report-none" });
assert.ok(failed.isError);
assert.equal(failed.structuredContent.error.code, "not_found");

// Given up at its first heartbeat, and fetched later by its execId.
const gate = "echo run >> runs; until [ -e go ]; do sleep 0.02; done; cat runs";
const givingUp = new AbortController();
await assert.rejects(exec(gate, { execId: "gate" }, { signal: givingUp.signal, onprogress: () => givingUp.abort() }));
assert.ok(givingUp.signal.aborted);
const [fetched] = await Promise.all([exec(gate, { execId: "gate" }), exec("touch go")]);
assert.equal(fetched.stdout, "run\n");

await exec("xterm", { background: true });
await exec("until xdotool getactivewindow; do sleep 0.02; done");
const picture = (await callTool("sandbox_shot", { id })).content.find((part) => part.type === "image");
assert.equal(picture.mimeType, "image/png");
assert.equal(Buffer.from(picture.data, "base64").readUInt32BE(16), 1280);
assert.equal((await call("sandbox_review", { id, what: "Look at the terminal", waitSec: 0 })).outcome, "waiting");

assert.equal((await call("sandbox_stop", { id })).status, "stopped");
assert.deepEqual(protocolErrors, []);
await client.close();
