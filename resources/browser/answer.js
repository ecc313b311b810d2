// What goes back to the engine, and the waiting that every step of a shot shares.
"use strict";

class Failure extends Error {
    constructor(message, hint, isBadArgument = false) {
        super(message);
        Object.assign(this, { hint, isBadArgument });
    }
}

function encode(report, png = Buffer.alloc(0)) {
    return Buffer.concat([Buffer.from(JSON.stringify(report) + "\n"), png]);
}

// `shoot` gives an encoded answer, or throws.
async function answerOf(shoot) {
    try {
        return await shoot();
    } catch ({ message, hint, isBadArgument }) {
        return encode({ failure: message, hint, isBadArgument });
    }
}

const pause = ms => new Promise(resolve => setTimeout(resolve, ms));

// The first true value of `probe`, or undefined once `patienceMs` have passed. It is asked at least once.
async function until(patienceMs, probe) {
    for (const deadline = Date.now() + patienceMs; ; await pause(50)) {
        const value = await probe();
        if (value || Date.now() >= deadline)
            return value || undefined;
    }
}

module.exports = { Failure, answerOf, encode, until };
