"""A private certificate authority, and an engine that serves with one of its certificates."""
import hashlib
import http.client
import ssl
import subprocess
import urllib.parse

from .engine import Engine

NEW_KEY = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-noenc"]


def openssl(*arguments):
    subprocess.run(["openssl", *arguments], check=True, capture_output=True)


def fingerprint_of(certificate):
    return hashlib.sha256(ssl.PEM_cert_to_DER_cert(certificate.read_text())).digest().hex(":").upper()


class Authority:
    def __init__(self, folder):
        folder.mkdir(exist_ok=True)
        self.folder, self.certificate, self.key = folder, folder / "authority.pem", folder / "authority.key"
        openssl("req", "-x509", *NEW_KEY, "-subj", "/CN=Test authority", "-addext", "keyUsage=keyCertSign",
                "-out", self.certificate, "-keyout", self.key)

    def issue(self, name, names="IP:127.0.0.1,DNS:engine.test,DNS:*.preview.test", days=2):
        """The files of a server's certificate and of its key."""
        certificate, key, request = (self.folder / f"{name}.{kind}" for kind in ("pem", "key", "csr"))
        openssl("req", *NEW_KEY, "-subj", "/CN=Test engine", "-addext", f"subjectAltName={names}",
                "-out", request, "-keyout", key)
        openssl("x509", "-req", "-in", request, "-CA", self.certificate, "-CAkey", self.key, "-days", str(days),
                "-copy_extensions", "copy", "-out", certificate)
        return certificate, key


class TlsEngine(Engine):
    def __init__(self, home, authority):
        super().__init__(home)
        self.authority = authority
        self.certificate, self.key = authority.issue("engine")
        self.serve_options += ["--tls-cert", self.certificate, "--tls-key", self.key]

    def connect(self, timeout):
        return http.client.HTTPSConnection(urllib.parse.urlsplit(self.url).netloc, timeout=timeout,
                                           context=ssl.create_default_context(cafile=self.authority.certificate))
