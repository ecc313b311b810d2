// Signs in if the address holds a code, then shows one box or the list, and keeps that up to date.
import { BoxView } from "./box_view.js";
import { byId, onPress, showProblem } from "./elements.js";
import { Refusal, events, root, signIn, signOut, token, tokenKey } from "./engine.js";
import { ListView } from "./list_view.js";

const retryMs = 1500;
const boxId = location.pathname.slice(new URL("boxes/", root).pathname.length);
const codeInAddress = () => new URLSearchParams(location.hash.slice(1)).get("login");
const next = (target, type) => new Promise(resolve => target.addEventListener(type, resolve, { once: true }));
let isCutOff = false;

// A browser allows a host only a few connections, so a tab that is out of sight gives its own back.
async function follow(view) {
    if (document.hidden)
        return next(document, "visibilitychange");
    const leaving = new AbortController();
    document.addEventListener("visibilitychange", () => leaving.abort(), { signal: leaving.signal });
    try {
        for await (const [type, data] of events(leaving.signal)) {
            if (type === "reset") {
                await view.load();
                if (isCutOff)
                    showProblem();
                isCutOff = false;
            } else if (type === "box") {
                view.update(data);
            }
        }
    } catch (error) {
        if (error instanceof Refusal)
            throw error;
        if (!leaving.signal.aborted) {
            isCutOff = true;
            showProblem(error);
            await new Promise(resolve => setTimeout(resolve, retryMs));
        }
    } finally {
        leaving.abort();
    }
}

async function start() {
    const code = codeInAddress();
    if (code) {
        history.replaceState(null, "", location.pathname);
        await signIn(code).catch(showProblem);
    }
    if (!token()) {
        // The address may come from an agent, and the person is about to paste this into a shell.
        byId("login-command").textContent = /^\w[\w-]*$/.test(boxId) ? `vitrine login ${boxId}` : "vitrine login";
        byId("sign-in").hidden = false;
        return;
    }
    byId("sign-out").hidden = false;
    const view = boxId ? new BoxView(boxId) : new ListView();
    for (;;)
        await follow(view);
}

onPress("sign-out", () => signOut().then(() => location.reload()));
// Another tab has signed in or out, or a link was pasted over this page's own address.
addEventListener("storage", ({ key }) => key === tokenKey && location.reload());
addEventListener("hashchange", () => codeInAddress() && location.reload());
start().catch(error => {
    if (error.status !== 401)
        return showProblem(error);
    localStorage.removeItem(tokenKey);
    location.reload();
});
