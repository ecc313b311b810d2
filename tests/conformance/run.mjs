// Runs the general server scenarios of the official MCP conformance suite against a scratch engine. Needs Node 22.
import {spawn} from "node:child_process";
import {once} from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import {setTimeout as pause} from "node:timers/promises";

const suite = "@modelcontextprotocol/conformance@0.1.16";
// The others need the suite's own example tools, or prompts, resources or logging, which Vitrine does not offer.
const scenarios = ["server-initialize", "ping", "tools-list", "server-sse-multiple-streams", "dns-rebinding-protection"];

const programs = process.env.VITRINE_BIN ?? path.join(import.meta.dirname, "../../build/bin");
const home = fs.mkdtempSync(path.join(os.tmpdir(), "vitrine-conformance-"));
const engine = spawn(path.join(programs, "vitrine"), ["serve", "--listen", "127.0.0.1:0"],
                     {env: {...process.env, VITRINE_HOME: home}, stdio: ["ignore", "ignore", "inherit"]});
while (!fs.existsSync(path.join(home, "endpoint.json"))) {
    if (engine.exitCode !== null)
        process.exit(1);
    await pause(20);
}
const target = new URL(JSON.parse(fs.readFileSync(path.join(home, "endpoint.json"))).url);
const authorization = `Bearer ${fs.readFileSync(path.join(home, "agent.token"), "utf8").trim()}`;

// The suite sends no token, so a proxy adds it. A Host or Origin that names the proxy is made to name the engine.
const proxy = http.createServer((request, response) => {
    const own = `127.0.0.1:${proxy.address().port}`;
    const headers = {...request.headers, authorization};
    for (const name of ["host", "origin"].filter(name => name in headers))
        headers[name] = headers[name].replace(own, target.host);
    request.pipe(http.request(new URL(request.url, target), {method: request.method, headers}, answer => {
        answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    }));
}).listen(0, "127.0.0.1");
await once(proxy, "listening");

let failed = 0;
for (const scenario of scenarios) {
    const url = `http://127.0.0.1:${proxy.address().port}/mcp`;
    const run = spawn("npx", ["--yes", suite, "server", "--url", url, "--scenario", scenario], {cwd: home, stdio: "inherit"});
    failed += (await once(run, "exit"))[0] === 0 ? 0 : 1;
}
engine.kill();
await once(engine, "exit");
fs.rmSync(home, {recursive: true, maxRetries: 5});
console.log(`${scenarios.length - failed} passed, ${failed} failed`);
process.exit(failed === 0 ? 0 : 1);
