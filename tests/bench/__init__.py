"""Measures Vitrine beside bubblewrap, runc and Podman. tests/bench/run.sh runs it; cases.py says what is measured."""
