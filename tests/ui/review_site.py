"""The web app that web_review_test.cpp runs in a box. It must not reach ELSEWHERE, a port of the test."""
import base64
import hashlib
import http.server
import sys

ELSEWHERE = f"127.0.0.1:{sys.argv[1]}"
HEAD = """<!doctype html><body style="margin: 0; background: #128a8a">
<script>const tell = what => history.replaceState(null, "", "?" + what)</script>"""
FILLS = 'style="position: fixed; inset: 0"'

PAGES = {
    "/cart": f'<a href="/paid" target="_blank" {FILLS}></a>',
    "/paid": "<script>document.body.style.background = '#c04080'</script>",
    "/width": "<script>(onresize = () => tell(innerWidth))()</script>",
    "/own": """<script>
        const socket = new Promise(done => new WebSocket(`ws://${location.host}/socket`).onmessage = m => done(m.data))
        Promise.all([socket, fetch("/large").then(r => r.arrayBuffer())]).then(([a, b]) => tell(a + b.byteLength))
        </script>""",
    "/requests": f"""<link rel="preconnect" href="http://hint.localhost:{sys.argv[1]}">
        <link rel="prefetch" href="http://{ELSEWHERE}/"><iframe src="http://{ELSEWHERE}/"></iframe><script>
        const there = "http://{ELSEWHERE}/"
        const ends = (thing, event = "error") => new Promise(done => thing.addEventListener(event, done))
        const worker = new Worker(URL.createObjectURL(new Blob([`fetch("${{there}}").catch(() => postMessage(1))`])))
        navigator.sendBeacon(there, "x")
        Promise.allSettled([fetch(there), fetch("/away"), ends(Object.assign(new Image(), {{src: there}})),
                            ends(new EventSource(there)), ends(new WebSocket("ws://{ELSEWHERE}/")),
                            ends(worker, "message")]).then(() => tell("done"))
        </script>""",
    # A new frame has the browser's own class, before the view's script replaces it.
    "/calls": f"""<script>
        try {{ new RTCPeerConnection() }} catch {{}}
        const frame = document.body.appendChild(document.createElement("iframe")).contentWindow
        const call = new frame.RTCPeerConnection({{iceServers: [{{username: "a", credential: "b",
            urls: ["stun:{ELSEWHERE}", "turn:{ELSEWHERE}", "turn:{ELSEWHERE}?transport=tcp"]}}]}})
        call.onicegatheringstatechange = () => call.iceGatheringState == "complete" && tell("gathered")
        call.createDataChannel("x")
        call.setLocalDescription()
        </script>""",
    "/popup": f'<a href="http://{ELSEWHERE}/" target="_blank" {FILLS}></a><script>tell("ready")</script>',
    "/mail": f'<a href="mailto:a@example.test" {FILLS}></a><script>tell("ready")</script>',
    "/download": f'<a href="/large" download {FILLS}></a><script>tell("ready")</script>',
    "/asks": """<script>tell(prompt("<b>Your name?</b>")); setTimeout(() => { for (;;) alert("Again") })</script>""",
}


class Site(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def answer(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        if status != 101:
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self):
        path = self.path.partition("?")[0]
        if path == "/away":
            self.answer(302, Location=f"http://{ELSEWHERE}/")
        elif path == "/large":
            self.answer(200, bytes(5_000_000), Content_Type="application/octet-stream")
        elif path == "/socket":
            key = self.headers["Sec-WebSocket-Key"] + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
            accept = base64.b64encode(hashlib.sha1(key.encode()).digest()).decode()
            self.answer(101, b"\x81\x05hello", Upgrade="websocket", Connection="Upgrade", Sec_WebSocket_Accept=accept)
        else:
            page = PAGES.get(path, "<script>tell(404)</script>")
            self.answer(200 if path in PAGES else 404, (HEAD + page).encode(), Content_Type="text/html")


http.server.ThreadingHTTPServer(("127.0.0.1", 3000), Site).serve_forever()
