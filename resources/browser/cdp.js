// The Chrome DevTools Protocol, over whatever carries its messages.
"use strict";
const { EventEmitter } = require("events");
const { Failure } = require("./answer.js");

const callPatienceMs = 20000;

// Emits each event under its method's name.
module.exports = class Cdp extends EventEmitter {
    #send;
    #calls = new Map();
    #lastId = 0;
    #end = null;
    sessionId = undefined; // once set, calls go to that page and not to the browser

    constructor(send) {
        super();
        this.#send = send;
    }

    call(method, params = {}, patienceMs = callPatienceMs) {
        if (this.#end)
            return Promise.reject(this.#end);
        const id = ++this.#lastId;
        let timer;
        return new Promise((resolve, reject) => {
            this.#calls.set(id, { resolve, reject });
            const silence = new Failure(`The page did not answer within ${patienceMs / 1000} s.`,
                'Its script may be in a loop, or a dialog may be open. target: "screen" shows a browser as it is.');
            timer = setTimeout(reject, patienceMs, silence);
            this.#send(JSON.stringify({ id, method, params, sessionId: this.sessionId }));
        }).finally(() => {
            clearTimeout(timer);
            this.#calls.delete(id);
        });
    }

    receive(text) {
        const { id, method, params, result, error } = JSON.parse(text);
        if (method)
            this.emit(method, params);
        else if (error)
            this.#calls.get(id)?.reject(new Error(`Chromium said: ${error.message}`));
        else
            this.#calls.get(id)?.resolve(result);
    }

    // Fails the calls that are waiting, and all later ones.
    end(failure) {
        this.#end ??= failure;
        for (const { reject } of this.#calls.values())
            reject(this.#end);
    }
};
