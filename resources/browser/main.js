// Takes one picture. Standard output gets one line of JSON, and then the PNG unless that line holds a failure.
"use strict";
const fs = require("fs");
const { answerOf } = require("./answer.js");

function writeAll(bytes) {
    for (let sent = 0; sent < bytes.length;)
        sent += fs.writeSync(1, bytes, sent);
}

module.exports = async request => {
    process.title = "vitrine-shot";
    process.on("SIGTERM", () => process.exit(1));
    const target = require(`./${request.target}.js`);
    writeAll(await answerOf(() => target.shoot(request)));
    if (!target.staysOn?.())
        process.exit(0);
    // The engine's job ends with its output. The null device takes the two numbers, so that no socket gets them.
    for (const descriptor of [1, 2]) {
        fs.closeSync(descriptor);
        fs.openSync("/dev/null", "w");
    }
};
