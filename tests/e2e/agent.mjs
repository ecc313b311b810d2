// An agent's MCP side, in the official client. It starts the server named by its arguments, then makes the tool call on
// each line of standard input and prints the result under that line's id. Calls may overlap.
import { createInterface } from "node:readline";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const [command, ...args] = process.argv.slice(2);
const client = new Client({ name: "Scripted agent", version: "1.0.0" });
await client.connect(new StdioClientTransport({ command, args, env: process.env }));
await client.listTools(); // from here on the client checks each result against its tool's schema

for await (const line of createInterface({ input: process.stdin })) {
  const { id, ...call } = JSON.parse(line);
  client.callTool(call, undefined, { timeout: 300_000 }).then((result) => console.log(JSON.stringify({ id, result })));
}
await client.close();
