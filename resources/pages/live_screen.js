// A box's screen, through the noVNC that is installed on the engine's machine.
import { byId, setText } from "./elements.js";
import { root, token } from "./engine.js";

const retryMs = 1500;
const note = text => setText(byId("screen-note"), text);

export class LiveScreen {
    #url;
    #library = import("../novnc/core/rfb.js").catch(() => null);
    #viewer = null;
    #isWanted = false;
    #takesInput = false;

    constructor(boxPath) {
        this.#url = new URL(`${boxPath}/screen`, root).href.replace(/^http/, "ws");
    }

    open({ width, height }, takesInput) {
        byId("screen").style.setProperty("--width", width);
        byId("screen").style.setProperty("--height", height);
        byId("screen").classList.toggle("yours", takesInput);
        this.#isWanted = true;
        if (this.#viewer && takesInput !== this.#takesInput)
            this.#viewer.viewOnly = !takesInput;
        this.#takesInput = takesInput;
        this.#connect();
    }

    close(reason) {
        this.#isWanted = false;
        this.#viewer?.disconnect();
        this.#viewer = null;
        byId("screen").hidden = true;
        note(reason);
    }

    focus() {
        this.#viewer?.focus();
    }

    async #connect() {
        const library = await this.#library;
        if (this.#viewer || !this.#isWanted)
            return;
        byId("screen").hidden = !library;
        if (!library)
            return note("The live screen needs noVNC. Install the package novnc where Vitrine runs, then reload.");
        note("Connecting to the screen…");
        const wsProtocols = ["binary", `session.${token()}`];
        const viewer = new library.default(byId("screen"), this.#url, { wsProtocols });
        Object.assign(viewer, {
            background: "transparent", scaleViewport: true, showDotCursor: true, viewOnly: !this.#takesInput,
        });
        viewer.addEventListener("connect", () => note(""));
        viewer.addEventListener("disconnect", () => {
            if (this.#viewer !== viewer)
                return;
            this.#viewer = null;
            note("Connecting to the screen…");
            setTimeout(() => this.#connect(), retryMs);
        });
        this.#viewer = viewer;
    }
}
