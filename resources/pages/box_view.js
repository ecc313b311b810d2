// One box: its screen, what the agent asks for, taking over and handing back.
import { byId, create, isAlive, onPress, setText, showState } from "./elements.js";
import { call } from "./engine.js";
import { LiveScreen } from "./live_screen.js";
import { TakeoverTools } from "./takeover_tools.js";

// Using the screen this close to a takeover's end extends it, as in the app.
const lastStretchMs = 10 * 60 * 1000;

export class BoxView {
    #path;
    #screen;
    #tools;
    #box = null;
    #shownPages = "";

    // `id` is as it stands in the page's address.
    constructor(id) {
        this.#path = `v1/boxes/${id}`;
        this.#screen = new LiveScreen(this.#path);
        this.#tools = new TakeoverTools(this.#path);
        const take = async () => {
            this.update(await call("POST", `${this.#path}/control`, {}));
            this.#screen.focus();
        };
        onPress("take", take);
        onPress("extend", take);
        for (const type of ["pointerdown", "keydown"]) {
            byId("screen").addEventListener(type, () => {
                if (Date.parse(this.#box.takeover?.until) - Date.now() < lastStretchMs)
                    byId("extend").click();
            }, { capture: true });
        }
        onPress("hand-back", async () => {
            this.update(await call("DELETE", `${this.#path}/control`, { message: byId("message").value }));
            byId("message").value = "";
        });
        document.addEventListener("visibilitychange", () => this.#box && this.#showScreen());
    }

    async load() {
        this.#box = await call("GET", this.#path);
        byId("box").hidden = false;
        this.update(this.#box);
    }

    update(box) {
        if (box.id !== this.#box?.id)
            return;
        this.#box = box;
        const isYours = isAlive(box) && box.controlledBy === "human";
        document.title = `${box.name} · Vitrine`;
        setText(byId("name"), box.name);
        showState(byId("state"), box);
        byId("request").hidden = !box.takeoverRequest;
        setText(byId("request-note"), box.takeoverRequest?.note ?? "");
        byId("watching").hidden = isYours || !isAlive(box);
        byId("controlling").hidden = !isYours;
        if (isYours)
            setText(byId("until"), new Date(box.takeover.until).toLocaleTimeString([], { timeStyle: "short" }));
        this.#tools.show(isYours);
        this.#showLinks();
        byId("about").hidden = !box.goal;
        setText(byId("goal"), box.goal ?? "");
        const notes = box.recentNotes ?? [];
        byId("doing").hidden = notes.length === 0;
        byId("notes").replaceChildren(...notes.map(note => create("li", create("bdi", note))).reverse());
        this.#showScreen();
    }

    #showLinks() {
        const { review, services = [] } = this.#box;
        byId("review").hidden = !review;
        setText(byId("review-what"), review?.what ?? "");
        byId("review-link").parentElement.hidden = !review?.url;
        byId("review-link").href = review?.url ?? "";
        const pages = services.filter(service => service.url);
        byId("serves").hidden = pages.length === 0;
        // Making them anew at each event would swallow a click.
        const shown = JSON.stringify(pages);
        if (this.#shownPages === shown)
            return;
        this.#shownPages = shown;
        byId("services").replaceChildren(...pages.map(({ name, port, url }) => create(
            "li", Object.assign(create("a", name), { href: url, target: "_blank", rel: "noreferrer" }), ` port ${port}`)));
    }

    // A viewer keeps a box awake, which a forgotten tab should not. During a takeover the person may be fetching a
    // password from another tab, and has not left.
    #showScreen() {
        const isYours = this.#box.controlledBy === "human";
        if (!isAlive(this.#box))
            this.#screen.close("This box has stopped.");
        else if (document.hidden && !isYours)
            this.#screen.close("");
        else
            this.#screen.open(this.#box.screen, isYours);
    }
}
