// Calls the engine as the signed-in person. The session's token is kept in this origin's storage, never in a cookie.

export const root = new URL("..", import.meta.url);
export const tokenKey = `vitrine.session ${root.pathname}`;
export const token = () => localStorage.getItem(tokenKey);

export class Refusal extends Error {
    constructor(status, { message, hint }) {
        super(`${message} ${hint}`);
        this.status = status;
    }
}

async function send(method, path, { body, bearer = token(), signal } = {}) {
    const response = await fetch(new URL(path, root), {
        method,
        signal,
        headers: { "Authorization": `Bearer ${bearer}`, "Content-Type": "application/json" },
        body: body && JSON.stringify(body),
    });
    if (!response.ok)
        throw new Refusal(response.status, (await response.json()).error);
    return response;
}

export async function call(method, path, body) {
    return (await send(method, path, { body })).json();
}

export async function signIn(code) {
    const session = await (await send("POST", "session", { bearer: code })).json();
    localStorage.setItem(tokenKey, session.token);
}

export async function signOut() {
    await call("DELETE", "session");
    localStorage.removeItem(tokenKey);
}

// Yields [type, data] until the stream ends. The first is a "reset". EventSource cannot send a token.
export async function* events(signal) {
    const reader = (await send("GET", "v1/events", { signal })).body.pipeThrough(new TextDecoderStream()).getReader();
    for (let unread = "", piece; !(piece = await reader.read()).done;) {
        const blocks = (unread + piece.value).split("\n\n");
        unread = blocks.pop();
        for (const block of blocks) {
            const field = name => block.split("\n").find(line => line.startsWith(`${name}: `))?.slice(name.length + 2);
            if (field("event"))
                yield [field("event"), JSON.parse(field("data"))];
        }
    }
}
