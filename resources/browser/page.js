// One page of a browser: its errors, its viewport, waiting for it, and its picture.
"use strict";
const { Failure, encode, until } = require("./answer.js");

const loadPatienceMs = 10000;
const waitForPatienceMs = 20000;
const stablePatienceMs = 10000;
const maxErrors = 20;
const maxErrorLength = 2000;

// These two run in the page.
function hasLoaded(mayBeBlank) {
    return document.readyState === "complete" && document.fonts.status === "loaded"
        && (mayBeBlank || location.href !== "about:blank");
}

function shows(wanted) {
    if (wanted.startsWith("text="))
        return Boolean(document.body?.innerText.includes(wanted.slice(5)));
    try {
        return [...document.querySelectorAll(wanted)].some(
            element => element.getClientRects().length > 0 && getComputedStyle(element).visibility === "visible");
    } catch {
        return "malformed";
    }
}

const textOf = value => String(value.value ?? value.description ?? value.type);

module.exports = class Page {
    #cdp;
    #errors = new Set();
    #viewport = {};

    constructor(cdp) {
        this.#cdp = cdp;
        cdp.on("Runtime.exceptionThrown", ({ exceptionDetails: { text, exception } }) =>
            this.#noteError(exception ? `${text} ${textOf(exception)}` : text));
        cdp.on("Runtime.consoleAPICalled", ({ type, args }) => {
            if (type === "error" || type === "assert")
                this.#noteError(`console.${type}: ${args.map(textOf).join(" ")}`);
        });
        // The browser asks for an icon by itself, so its absence is no fault of the page's.
        cdp.on("Log.entryAdded", ({ entry: { level, text, url } }) => {
            if (level === "error" && !url?.endsWith("/favicon.ico"))
                this.#noteError(url ? `${text}: ${url}` : text);
        });
        cdp.on("Runtime.executionContextsCleared", () => this.#errors.clear());
        cdp.on("Inspector.targetCrashed", () =>
            cdp.end(new Failure("The page crashed.", "The box may be out of memory: its status says.")));
    }

    // Chromium repeats what the page logged before now.
    async listen() {
        await Promise.all(["Runtime", "Log", "Inspector"].map(domain => this.#cdp.call(`${domain}.enable`)));
    }

    // Lasts as long as the connection. A scroll bar would take some of the width.
    async setViewport({ width, height }) {
        this.#viewport = { width, height };
        await this.#cdp.call("Emulation.setScrollbarsHidden", { hidden: true });
        await this.#cdp.call("Emulation.setDeviceMetricsOverride",
            { width, height, deviceScaleFactor: 1, mobile: false });
    }

    async clearViewport() {
        this.#viewport = {};
        await this.#cdp.call("Emulation.setScrollbarsHidden", { hidden: false });
        await this.#cdp.call("Emulation.clearDeviceMetricsOverride");
    }

    // A wait that runs out still gives a picture, which is the best account of why it did.
    async shoot(request, mayBeBlank) {
        const warnings = [];
        const { waitFor, stableMs } = request;
        if (!await until(loadPatienceMs, () => this.#evaluate(hasLoaded, mayBeBlank)))
            warnings.push(`The page was still loading after ${loadPatienceMs / 1000} s.`);
        const shown = waitFor ? await until(waitForPatienceMs, () => this.#evaluate(shows, waitFor)) : true;
        if (shown === "malformed")
            throw new Failure('"waitFor" is not a CSS selector.', "To wait for words, write text=Some words.", true);
        if (!shown)
            warnings.push(`Nothing that matches waitFor became visible within ${waitForPatienceMs / 1000} s.`);
        if (stableMs && !await this.#becomesStill(stableMs))
            warnings.push(`The page was never still for ${stableMs} ms.`);
        const png = await this.#capture(request.fullPage ? await this.#wholePage(request, warnings) : {});
        return encode({ pageErrors: [...this.#errors], warnings }, Buffer.from(png, "base64"));
    }

    #noteError(text) {
        if (this.#errors.size < maxErrors)
            this.#errors.add(text.slice(0, maxErrorLength));
    }

    // Undefined while the page is between two documents.
    async #evaluate(script, argument) {
        try {
            const expression = `(${script})(${JSON.stringify(argument)})`;
            return (await this.#cdp.call("Runtime.evaluate", { expression, returnByValue: true })).result.value;
        } catch (error) {
            if (error instanceof Failure)
                throw error;
            return undefined;
        }
    }

    // Judged by pixels, so that a canvas, a video and a CSS animation count too.
    #becomesStill(stableMs) {
        let last, since;
        return until(stableMs + stablePatienceMs, async () => {
            const asked = Date.now();
            const picture = await this.#capture({ optimizeForSpeed: true });
            if (picture !== last)
                [last, since] = [picture, Date.now()];
            return asked - since >= stableMs;
        });
    }

    async #wholePage({ maxWidth, maxPageHeight }, warnings) {
        const { cssContentSize } = await this.#cdp.call("Page.getLayoutMetrics");
        // A browser with a scale factor rounds the viewport up to its own pixels.
        const [wholeWidth, wholeHeight] = ["width", "height"].map(side =>
            Math.abs(cssContentSize[side] - this.#viewport[side]) < 2 ? this.#viewport[side]
                : Math.round(cssContentSize[side]));
        const [width, height] = [Math.min(wholeWidth, maxWidth), Math.min(wholeHeight, maxPageHeight)];
        if (width < wholeWidth || height < wholeHeight)
            warnings.push(`The page is ${wholeWidth} × ${wholeHeight}; this is its first ${width} × ${height}.`);
        // A dense display would multiply the size.
        const scale = 1 / Math.max(1, await this.#evaluate(() => devicePixelRatio) ?? 1);
        return { captureBeyondViewport: true, clip: { x: 0, y: 0, width, height, scale } };
    }

    async #capture(options) {
        return (await this.#cdp.call("Page.captureScreenshot", { format: "png", ...options })).data;
    }
};
