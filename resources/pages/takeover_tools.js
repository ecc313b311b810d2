// What the person has during a takeover besides the screen: pausing its recording, and the box's clipboard.
import { byId, onPress, setText, showProblem } from "./elements.js";
import { call } from "./engine.js";

const note = text => setText(byId("clipboard-note"), text);

export class TakeoverTools {
    #recordingPath;
    #isPaused = false;

    // The text passes through a field, so the page never needs the right to read the person's own clipboard.
    constructor(boxPath) {
        this.#recordingPath = `${boxPath}/control/recording`;
        onPress("pause", async () => this.#showRecording(
            await call("PUT", this.#recordingPath, { paused: !this.#isPaused })));
        onPress("send", async () => {
            await call("PUT", `${boxPath}/clipboard`, { text: byId("clipboard").value });
            byId("clipboard").value = "";
            note("It is on the box's clipboard. Paste it there.");
        });
        onPress("fetch", async () => {
            const { text } = await call("GET", `${boxPath}/clipboard`);
            byId("clipboard").value = text;
            byId("clipboard").focus();
            byId("clipboard").select();
            note(text ? "This is the box's clipboard, ready to copy." : "The box's clipboard is empty.");
        });
    }

    // Called whenever the box changes, since the app can pause the recording too.
    show(isYours) {
        byId("tools").hidden = !isYours;
        if (isYours) {
            // A conflict means that the takeover has just ended, which the next update will show.
            call("GET", this.#recordingPath).then(state => this.#showRecording(state),
                error => error.status === 409 || showProblem(error));
        } else {
            byId("clipboard").value = "";
            note("");
        }
    }

    #showRecording({ paused }) {
        this.#isPaused = paused;
        setText(byId("recording-state"), paused ? "Nothing is being recorded." : "The screen is being recorded.");
        setText(byId("pause"), paused ? "Resume" : "Pause");
    }
}
