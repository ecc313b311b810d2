"""What the black-box tests share: a real engine in a scratch data folder, and ways to wait for it."""
from .engine import BIN, IMAGES, REPO, Box, Engine, Refused
from .waiting import UNTIL_MANAGED, wait_until

__all__ = ["BIN", "IMAGES", "REPO", "UNTIL_MANAGED", "Box", "Engine", "Refused", "wait_until"]
