"""An engine with a scratch image store, and Debian's registry on loopback."""
import contextlib
import json
import os
import re
import subprocess
import urllib.request

from harness import wait_until

SETTINGS = {"maxImageMb": 48, "minFreeDiskMb": 64}


@contextlib.contextmanager
def serving(engine):
    """Starts an engine, and afterwards removes its store, whose files a plain rm cannot."""
    store = engine.env["VITRINE_IMAGES"]
    try:
        with contextlib.closing(engine):
            engine.start().call("PATCH", "/v1/settings", SETTINGS, role="person")
            yield engine
    finally:
        as_owner = [] if os.geteuid() == 0 else ["unshare", "--map-auto", "--map-root-user"]
        subprocess.run([*as_owner, "rm", "-rf", store], check=True)


def image_command(engine, *arguments, **options):
    """The JSON result of a `vitrine image` that has to succeed."""
    result = engine.cli("image", *arguments, "--json", text=False, **options)
    assert result.returncode == 0, result.stderr.decode()
    return json.loads(result.stdout)


def failure(engine, *arguments, **options):
    """What a `vitrine image` that has to fail says."""
    result = engine.cli("image", *arguments, text=False, **options)
    assert result.returncode == 1, result
    return result.stderr.decode()


def load(engine, name, archive):
    return image_command(engine, "import", "-", "--name", name, input=archive)["images"][0]


def info(engine, name):
    return next((image for image in engine.call("GET", "/v1/images")["images"] if image["name"] == name), None)


def finished(engine, name):
    return wait_until(lambda: (image := info(engine, name))["status"] != "building" and image, "the image is made")


def run_in(engine, image, command):
    with engine.box(image) as box:
        return box.output(command)


def traces(engine, name):
    """What the store has of an image, and in its trash."""
    ranges = [entry.path for entry in os.scandir(engine.env["VITRINE_IMAGES"])]
    return [entry for top in ranges for part in (name.replace("/", "+"), ".trash")
            if os.path.isdir(f"{top}/{part}") for entry in os.listdir(f"{top}/{part}")]


class Registry:
    """`login` is a line of an htpasswd file. Registries with one `storage` have the same images.

    `tls` has the paths of a "certificate" and a "key".
    """

    def __init__(self, folder, storage, login=None, tls=None):
        folder.mkdir()
        settings = {"version": "0.1", "storage": {"filesystem": {"rootdirectory": str(storage)}},
                    "http": {"addr": "127.0.0.1:0", "tls": tls or {}}}
        if login:
            (folder / "htpasswd").write_text(login + "\n")
            settings["auth"] = {"htpasswd": {"realm": "test", "path": str(folder / "htpasswd")}}
        (folder / "config.yml").write_text(json.dumps(settings))
        self.storage, self.log = storage, folder / "log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(["docker-registry", "serve", folder / "config.yml"], stdout=log, stderr=log)
        self.host = wait_until(lambda: re.search(r"listening on (127\.0\.0\.1:\d+)", self.log.read_text()),
                               "the registry listens")[1]

    def close(self):
        self.process.terminate()
        self.process.wait()

    def send(self, method, url, data=b"", content_type="application/octet-stream"):
        request = urllib.request.Request(url, data, {"Content-Type": content_type}, method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
            return response.headers

    def push(self, image, repository, tag="latest"):
        """Returns the image's reference."""
        base = f"http://{self.host}/v2/{repository}"
        for key in image.blobs.keys() - {manifest["digest"] for manifest in image.manifests}:
            upload = self.send("POST", base + "/blobs/uploads/")["Location"]
            self.send("PUT", f"{upload}&digest={key}", image.blobs[key])
        for manifest in image.manifests:
            self.send("PUT", f"{base}/manifests/{tag if manifest is image.top else manifest['digest']}",
                      image.blobs[manifest["digest"]], manifest["mediaType"])
        return f"{self.host}/{repository}:{tag}"
