"""A box's terminal, files and processes, and its screen at full size."""
from . import tour


def next_tabs(scene, count):
    scene.open_box(scene.demo)
    scene.press(*["ctrl+Tab"] * count)


@tour("working")
def tools(scene):
    next_tabs(scene, 2)
    scene.display.type("ls -l --color; top -bn1 | head -12\r")
    scene.settle()
    yield "terminal"
    scene.press("ctrl+Tab")
    yield "files"
    scene.press("ctrl+Tab", "ctrl+Tab")
    yield "processes"


@tour("working")
def full_screen(scene):
    scene.open_box(scene.demo)
    scene.dialog("F11")
    yield "full-screen"
