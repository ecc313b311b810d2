// The running boxes, each a link to its own page.
import { byId, create, isAlive, showState } from "./elements.js";
import { call, root } from "./engine.js";

export class ListView {
    #rows = new Map();

    async load() {
        const { boxes } = await call("GET", "v1/boxes");
        this.#rows.clear();
        byId("boxes").replaceChildren();
        boxes.reverse().forEach(box => this.update(box));
        byId("no-boxes").hidden = this.#rows.size > 0;
        byId("list").hidden = false;
    }

    // A row stays the same element, so that an update does not take the focus from it.
    update(box) {
        if (!this.#rows.has(box.id)) {
            const link = create("a", create("bdi", box.name), create("span"));
            link.href = new URL(`boxes/${encodeURIComponent(box.id)}`, root);
            this.#rows.set(box.id, link);
            byId("boxes").prepend(create("li", link));
        }
        const link = this.#rows.get(box.id);
        showState(link.lastChild, box);
        if (!isAlive(box)) {
            link.parentElement.remove();
            this.#rows.delete(box.id);
        }
        byId("no-boxes").hidden = this.#rows.size > 0;
    }
}
