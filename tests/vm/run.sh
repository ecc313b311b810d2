#!/bin/bash
# Sets up as tests/run.sh does, and runs only the tests in the virtual machine.
exec "$(dirname "${BASH_SOURCE[0]}")/../run.sh" --tests-regex '^vm$' --verbose
