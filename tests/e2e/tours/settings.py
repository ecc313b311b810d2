"""The first run, and the settings."""
from . import tour


@tour("empty")
def first_run(scene):
    scene.go("welcome")
    scene.engine.call("GET", "/v1/doctor", role="person")  # ends with the app's own call, or after it
    yield "welcome"
    scene.go("overview")
    yield "empty"
    scene.go("connect")
    yield "connect"
    scene.go("settings/secrets")
    yield "no-secrets"
    scene.dialog("F1")
    yield "keys"


@tour("working")
def settings(scene):
    def call(method, path, body):
        scene.engine.call(method, path, body, role="person")

    call("PUT", "/v1/secrets/GITHUB_TOKEN", {"value": "an example value"})
    call("PUT", "/v1/secrets/DEPLOY_KEY", {"value": "another example", "grantable": False})
    call("PUT", "/v1/environments/staging", {"addresses": [{"address": "db.internal:5432", "target": "127.0.0.1:5432"}],
                                             "settings": {"DB_HOST": "db.internal", "DB_PASSWORD": "an example"}})
    call("PATCH", "/v1/settings", {"allowPrivate": ["*.corp.example", "git.example:22"]})
    for section in "general", "engines", "boxes", "secrets", "environments", "network", "images", "storage":
        scene.go(f"settings/{section}")
        yield f"settings-{section}"
    for section in "secrets", "environments", "images":
        scene.go(f"settings/{section}")
        scene.dialog("ctrl+n")
        yield f"add-to-{section}"
        scene.dialog("Escape")
