// Syncs, pulls and gets through the official client, which checks each result against its schema.
// Usage, in a folder that holds project/ and the link escape: node file_tools.mjs PROGRAM BOX ROOT OUTSIDE
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const [program, id, root, outside] = process.argv.slice(2);
const client = new Client({ name: "files", version: "1" });
await client.connect(new StdioClientTransport({ command: program, args: ["mcp", "--root", root], env: process.env }));
await client.listTools();
const whole = (name, args) => client.callTool({ name: `sandbox_${name}`, arguments: { id, ...args } });
const call = async (name, args) => (await whole(name, args)).structuredContent;

assert.deepEqual((await call("sync", { localPath: "project", baseline: "HEAD" })).sentPaths, ["a.txt", "picture"]);
await call("exec", { note: "Editing", cmd: "echo box >> project/a.txt; cp project/picture large; truncate -s 17M large" });
assert.deepEqual((await call("pull", { path: "project", localPath: "project" })).writtenPaths, ["a.txt"]);
await call("pull", { path: "project/a.txt", localPath: `${root}/new/` });
assert.equal(readFileSync(`${root}/new/a.txt`, "utf8"), "host\nbox\n");

const [, picture] = (await whole("get", { path: "project/picture" })).content;
assert.deepEqual([picture.mimeType, picture.data], ["image/png", readFileSync("project/picture", "base64")]);
assert.equal((await whole("get", { path: "project/a.txt" })).content.length, 1);
assert.match((await call("get", { path: "large" })).hint, /too large to show/);

const home = process.env.VITRINE_HOME;
for (const localPath of [outside, "..", "escape", "escape/new", "project/../../x", `${root}-sibling`, home, `${home}/x`]) {
  assert.equal((await call("sync", { localPath })).error.code, "forbidden", localPath);
  assert.equal((await call("pull", { path: "project", localPath })).error.code, "forbidden", localPath);
}
for (const localPath of ["dangling", "missing/../../x", "~/x"])
  assert.equal((await call("pull", { path: "project", localPath })).error.code, "invalid_argument", localPath);
assert.match((await call("sync", { localPath: ".", prun: true })).error.message, /prun/);
await client.close();
