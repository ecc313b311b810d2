// Runs inside a box as `node -e`. Standard input holds this folder's other files and the request, so nothing is
// installed in the box and any image with Node will do.
const { files, request } = JSON.parse(require("fs").readFileSync(0, "utf8"));
const loaded = {};

function load(name) {
    if (!name.startsWith("./"))
        return require(name);
    if (!loaded[name]) {
        loaded[name] = { exports: {} };
        new Function("module", "require", files[name.slice(2)])(loaded[name], load);
    }
    return loaded[name].exports;
}

load("./main.js")(request);
