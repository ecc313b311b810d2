// target "url": a Chromium without a window and with an empty profile, which lives for one picture.
"use strict";
const { spawn } = require("child_process");
const fs = require("fs");
const { Failure } = require("./answer.js");
const Cdp = require("./cdp.js");
const Page = require("./page.js");

const programs = ["chromium", "chromium-browser", "google-chrome"];
const flags = ["--headless", "--remote-debugging-pipe", "--no-startup-window", "--no-sandbox", "--disable-gpu",
    "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync",
    "--disable-dev-shm-usage", "--password-store=basic", "--mute-audio"];

function findProgram() {
    const paths = programs.flatMap(name => process.env.PATH.split(":").map(folder => `${folder}/${name}`));
    const found = paths.find(path => fs.existsSync(path));
    if (!found)
        throw new Failure("This box has no Chromium.", "Install it, or start a box from the workstation image.");
    return found;
}

function launch() {
    const program = findProgram();
    const home = fs.mkdtempSync("/tmp/vitrine-shot-");
    const browser = spawn(program, [...flags, `--user-data-dir=${home}/profile`], {
        env: { ...process.env, HOME: home, TMPDIR: home },
        stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"],
        detached: true,
    });
    process.on("exit", () => {
        try {
            process.kill(-browser.pid, "SIGKILL");
        } catch {
            // It has ended by itself.
        }
        fs.rmSync(home, { recursive: true, force: true, maxRetries: 5, retryDelay: 20 });
    });

    const [, , log, input, output] = browser.stdio;
    const cdp = new Cdp(text => input.write(text + "\0"));
    let unread = "";
    output.setEncoding("utf8").on("data", piece => {
        const messages = piece.split("\0");
        messages[0] = unread + messages[0];
        unread = messages.pop();
        messages.forEach(message => cdp.receive(message));
    });
    let lastWords = "";
    log.on("data", piece => lastWords = (lastWords + piece).slice(-300));
    const ended = how => cdp.end(new Failure(`Chromium ended (${how}). ${lastWords}`,
        "The box may be short of memory or processes: its status says."));
    browser.on("error", error => ended(error.code)).on("exit", (code, signal) => ended(signal ?? `exit code ${code}`));
    for (const pipe of [input, output])
        pipe.on("error", () => {}); // its end says more
    return cdp;
}

async function shoot(request) {
    const cdp = launch();
    const { targetId } = await cdp.call("Target.createTarget", { url: "about:blank" });
    cdp.sessionId = (await cdp.call("Target.attachToTarget", { targetId, flatten: true })).sessionId;
    // Nobody is there to answer an alert, which would stop the page.
    cdp.on("Page.javascriptDialogOpening", () =>
        cdp.call("Page.handleJavaScriptDialog", { accept: false }).catch(() => {}));
    const page = new Page(cdp);
    await Promise.all([page.listen(), page.setViewport(request.viewport), cdp.call("Page.enable")]);
    const { errorText } = await cdp.call("Page.navigate", { url: request.url }).catch(error => ({
        errorText: error.message,
    }));
    if (errorText) {
        throw new Failure(`Chromium could not open the url: ${errorText}`,
            "Check the address. For a server that is starting, wait with sandbox_procs and readyPort.");
    }
    return page.shoot(request, true);
}

module.exports = { shoot };
