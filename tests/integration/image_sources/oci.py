"""Writes container images byte by byte, so that a test can make any of them, and any part of one wrong."""
import gzip
import hashlib
import io
import json
import platform
import subprocess
import tarfile
from pathlib import Path

ARCHITECTURE = {"x86_64": "amd64", "aarch64": "arm64"}[platform.machine()]
MANIFEST, INDEX = "application/vnd.oci.image.manifest.v1+json", "application/vnd.oci.image.index.v1+json"
TIME = 1_600_000_000
COMPRESS = {
    "": lambda data: data,
    "gzip": lambda data: gzip.compress(data, 1, mtime=0),
    "zstd": lambda data: subprocess.run(["zstd", "-1"], input=data, capture_output=True, check=True).stdout,
}


def entry(name, kind, content=b"", **attributes):
    info = tarfile.TarInfo(name)
    info.type, info.size, info.mtime = kind, len(content), TIME
    for attribute, value in attributes.items():
        setattr(info, attribute, value)
    return info, content


def file(name, content="", **attributes):
    return entry(name, tarfile.REGTYPE, content.encode() if isinstance(content, str) else content, **attributes)


def folder(name, mode=0o755, **attributes):
    return entry(name, tarfile.DIRTYPE, mode=mode, **attributes)


def symlink(name, target, **attributes):
    return entry(name, tarfile.SYMTYPE, linkname=str(target), **attributes)


def hard_link(name, target):
    return entry(name, tarfile.LNKTYPE, linkname=str(target))


def tar(*entries):
    with tarfile.open(fileobj=(out := io.BytesIO()), mode="w") as archive:
        for info, content in entries:
            archive.addfile(info, io.BytesIO(content))
    return out.getvalue()


def digest(data):
    return "sha256:" + hashlib.sha256(data).hexdigest()


BUSYBOX = tar(file("bin/busybox", Path("/bin/busybox").read_bytes(), mode=0o755))


class Image:
    """`blobs` holds its files by digest, `manifests` those to push as such, and `top` describes the last of them."""

    def __init__(self, *layers, compression="gzip", env=(), architecture=ARCHITECTURE, diff_ids=None):
        self.blobs, self.manifests, self.layers = {}, [], layers
        self.config = json.dumps({"architecture": architecture, "os": "linux", "config": {"Env": list(env)}, "rootfs": {
            "type": "layers", "diff_ids": diff_ids or [digest(layer) for layer in layers]}}).encode()
        layer_type = "application/vnd.oci.image.layer.v1.tar" + (compression and "+" + compression)
        self.packed = [self.add(layer_type, COMPRESS[compression](layer)) for layer in layers]
        self.add_manifest(MANIFEST, layers=self.packed,
                          config=self.add("application/vnd.oci.image.config.v1+json", self.config))

    def add(self, media_type, data):
        self.blobs[digest(data)] = data
        return {"mediaType": media_type, "digest": digest(data), "size": len(data)}

    def add_manifest(self, media_type, **members):
        self.top = self.add(media_type, json.dumps({"schemaVersion": 2, "mediaType": media_type, **members}).encode())
        self.manifests.append(self.top)

    def archive(self, name=None):
        """As an OCI layout, with the index last, as skopeo writes it."""
        named = {**self.top, "annotations": {"org.opencontainers.image.ref.name": name}} if name else self.top
        return tar(*(file("blobs/" + key.replace(":", "/"), data) for key, data in self.blobs.items()),
                   file("oci-layout", '{"imageLayoutVersion": "1.0.0"}'),
                   file("index.json", json.dumps({"schemaVersion": 2, "manifests": [named]})))


def marked(mark, **options):
    """BusyBox and a file /mark."""
    return Image(BUSYBOX, tar(file("mark", mark)), **options)


def for_platforms(*platforms):
    """An index of images whose /mark is their platform, such as "linux/arm64"."""
    index, descriptors = Image(), []
    index.blobs, index.manifests = {}, []
    for name in platforms:
        described = dict(zip(("os", "architecture", "variant"), name.split("/")))
        image = marked(name, architecture=described["architecture"])
        index.blobs.update(image.blobs)
        index.manifests.append(image.top)
        descriptors.append({**image.top, "platform": described})
    index.add_manifest(INDEX, manifests=descriptors)
    return index
