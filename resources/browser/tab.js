// target "tab": a tab of a browser that runs in the box.
//
// Chromium drops a viewport when the connection that set it closes, and when another one takes a whole page's picture.
// So the process that sets one stays for as long as it should hold, and takes the later pictures of that tab too.
"use strict";
const net = require("net");
const { Failure, answerOf } = require("./answer.js");
const Cdp = require("./cdp.js");
const findTab = require("./find_tab.js");
const Page = require("./page.js");

let holdsViewport = false;
let isAnswering = true;

function webSocketClass() {
    try {
        return globalThis.WebSocket ?? require("ws");
    } catch {
        throw new Failure("This box's Node has no WebSocket.", "Install ws, or use the workstation image.");
    }
}

async function attach(tab, onClose) {
    const socket = new (webSocketClass())(tab.webSocketDebuggerUrl);
    const cdp = new Cdp(text => socket.send(text));
    socket.onmessage = ({ data }) => cdp.receive(data);
    await new Promise(resolve => {
        socket.onopen = resolve;
        socket.onclose = socket.onerror = () => {
            cdp.end(new Failure("The tab has closed.", "Check with sandbox_procs that the browser still runs."));
            onClose();
            resolve();
        };
    });
    const page = new Page(cdp);
    await page.listen();
    return async request => {
        // A tab behind another gets no frames.
        await cdp.call("Page.bringToFront");
        if (request.viewport)
            await page.setViewport(request.viewport);
        else if (request.releasesViewport)
            await page.clearViewport();
        holdsViewport = Boolean(request.viewport) || (holdsViewport && !request.releasesViewport);
        return page.shoot(request, request.tabIsBlank);
    };
}

function readToEnd(socket) {
    const pieces = [];
    return new Promise(resolve => socket.on("data", piece => pieces.push(piece)).on("error", () => resolve(null))
        .on("end", () => resolve(Buffer.concat(pieces))));
}

// Null when another process has the name.
function claim(name) {
    const server = net.createServer({ allowHalfOpen: true });
    return new Promise(resolve => server.on("error", () => resolve(null)).listen(name, () => resolve(server)));
}

// Serves one picture at a time, and leaves once there is no viewport to hold and nobody to answer.
async function own(server, tab, firstRequest) {
    let waiting = 0;
    const leaveIfDone = () => {
        if (!holdsViewport && !isAnswering && waiting === 0)
            process.exit(0);
    };
    const attached = attach(tab, () => {
        holdsViewport = false;
        leaveIfDone();
    });
    const answer = request => answerOf(async () => (await attached)(request));
    const first = answer(firstRequest);
    let turn = first;
    server.on("connection", async socket => {
        ++waiting;
        socket.on("close", () => {
            --waiting;
            leaveIfDone();
        });
        const text = await readToEnd(socket);
        turn = turn.then(() => answerOf(() => answer(JSON.parse(text))));
        socket.end(await turn);
    });
    return first;
}

async function shoot(request) {
    const tab = await findTab(request.url);
    const asked = { ...request, tabIsBlank: tab.url === "about:blank" };
    const name = `\0vitrine-tab-${tab.id}`;
    // An owner that leaves just now gives no answer, and its name is then free.
    for (let attempt = 0; attempt < 3; ++attempt) {
        const server = await claim(name);
        if (server)
            return own(server, tab, asked);
        const answer = await readToEnd(net.connect(name).end(JSON.stringify(asked)));
        if (answer?.length)
            return answer;
    }
    throw new Failure("The process that holds this tab's viewport does not answer.", "End vitrine-shot in the box.");
}

function staysOn() {
    isAnswering = false;
    return holdsViewport;
}

module.exports = { shoot, staysOn };
