// Finds the browsers that run in the box with a debugging port, and a tab in one of them.
"use strict";
const fs = require("fs");
const http = require("http");
const { Failure, until } = require("./answer.js");

const usualPort = 9222;
const startPatienceMs = 45000;
// Without any sign of a browser, there is only time for one that a command is just about to start.
const absencePatienceMs = 5000;

function read(path) {
    try {
        return fs.readFileSync(path, "utf8");
    } catch {
        return "";
    }
}

// Of the newest process first. 0 stands for a browser that has yet to choose its port.
function announcedPorts() {
    const pids = fs.readdirSync("/proc").map(Number).filter(Boolean).sort((a, b) => b - a);
    return pids.flatMap(pid => {
        const words = read(`/proc/${pid}/cmdline`);
        const port = words.match(/--remote-debugging-port=(\d+)/)?.[1];
        if (!port || words.includes("--type="))
            return [];
        const profile = words.match(/--user-data-dir=(.*?)(?:\0| --| \w+:|$)/)?.[1];
        return Number(port) || parseInt(read(`${profile}/DevToolsActivePort`), 10) || 0;
    });
}

// The one that was last in front comes first.
function tabsAt(port) {
    return new Promise((resolve, reject) => {
        const request = http.get({ host: "127.0.0.1", port, path: "/json/list", timeout: 5000 }, response => {
            let body = "";
            response.setEncoding("utf8").on("data", piece => body += piece).on("close", () => resolve(body));
        });
        request.on("timeout", () => request.destroy()).on("error", reject);
    }).then(body => JSON.parse(body).filter(tab => tab.type === "page" && !tab.url.startsWith("devtools:")))
        .catch(() => []);
}

// `part` is a part of the tab's address, or empty for any.
module.exports = async function findTab(part) {
    const began = Date.now();
    let tabs = [];
    let ports = [];
    const match = () => tabs.find(tab => tab.url === part) ?? tabs.find(tab => tab.url.includes(part));
    await until(startPatienceMs, async () => {
        ports = announcedPorts();
        tabs = (await Promise.all([...new Set([...ports, usualPort])].filter(Boolean).map(tabsAt))).flat();
        const isStarting = ports.length > 0 && tabs.length === 0;
        return match() || (!isStarting && Date.now() - began > absencePatienceMs);
    });
    if (match())
        return match();
    if (tabs.length > 0)
        throw new Failure('No tab has "url" in its address.', `The tabs are: ${tabs.map(tab => tab.url).join(", ")}`);
    if (ports.length > 0) {
        throw new Failure(`The browser opened no tab on its debugging port within ${startPatienceMs / 1000} s.`,
            "Read its log with sandbox_procs. It needs a --user-data-dir of its own.");
    }
    throw new Failure("No browser with a debugging port runs in this box.",
        "Run `chromium --remote-debugging-port=9222 --user-data-dir=/tmp/chrome URL` with background: true, "
        + 'or use target: "url".');
};
