// Drives the machine's Chromium for a test. Each line of input is the body of an async function, as a JSON string, and
// each line of output is its result.
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const browser = await chromium.launch({
    executablePath: process.argv[2],
    // Names below .test are this machine's, and no other name is looked up.
    args: ["--disable-gpu", "--disable-quic", "--no-proxy-server", "--host-resolver-rules=MAP *.test 127.0.0.1, "
        + "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost, EXCLUDE *.localhost"],
});
const AsyncFunction = (async () => {}).constructor;
const scope = { browser };
for await (const line of createInterface({ input: process.stdin })) {
    try {
        const value = await new AsyncFunction("scope", `with (scope) { ${JSON.parse(line)} }`)(scope);
        console.log(JSON.stringify({ value }));
    } catch (error) {
        console.log(JSON.stringify({ error: error.message }));
    }
}
await browser.close();
