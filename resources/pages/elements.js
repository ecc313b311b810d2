// What the views share. Agents write most of what the page shows, so text only ever goes in as text.
import { Refusal } from "./engine.js";

export const byId = id => document.getElementById(id);

export function create(tag, ...children) {
    const element = document.createElement(tag);
    element.append(...children);
    return element;
}

// Leaves text that has not changed alone, so that a selection in it survives an update.
export function setText(element, text) {
    if (element.textContent !== text)
        element.textContent = text;
}

// Without an error, hides the last one.
export function showProblem(error) {
    byId("problem").hidden = !error;
    setText(byId("problem"), !error ? "" : error instanceof Refusal ? error.message : "The engine does not answer.");
}

export function onPress(id, action) {
    const button = byId(id);
    button.addEventListener("click", async () => {
        button.disabled = true;
        await action().then(() => showProblem(), showProblem);
        button.disabled = false;
    });
}

export const isAlive = box => !["stopping", "stopped", "interrupted"].includes(box.status);

export function showState(element, box) {
    const [tone, text] = !isAlive(box) ? ["neutral", box.status === "interrupted" ? "Interrupted" : "Stopped"]
        : box.controlledBy === "human" ? ["accent", "You have control"]
        : box.takeoverRequest ? ["attention", "Needs you"]
        : box.review ? ["attention", "Ready for you"]
        : box.status === "frozen" ? ["neutral", "Frozen"]
        : box.agent.state === "working" ? ["good", "Agent working"]
        : ["neutral", "Idle"];
    element.className = "state";
    element.dataset.tone = tone;
    element.hidden = false;
    setText(element, text);
    return element;
}
