"""Running the `drove` program that comes with the package."""

import os
import signal
import subprocess
from collections.abc import Sequence

from ._errors import error_for, warn
from ._native import PROGRAM

WARNING = "drove: warning: "


def run_program(words: Sequence[str]) -> None:
    """Turns its failure into an exception, and its warnings into Python's. An interrupt stops it in good order."""
    # A script that mpirun has started does its own sweep, and is no rank of somebody else's.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("OMPI_")}
    command = [str(PROGRAM), *words]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, env=environment) as process:
        try:
            _, said = process.communicate()
        except BaseException:
            process.send_signal(signal.SIGINT)
            process.wait()
            raise
    lines = said.decode(errors="replace").splitlines()
    for line in lines:
        if line.startswith(WARNING):
            warn(line.removeprefix(WARNING))
    if process.returncode:
        message = "\n".join(line.removeprefix("drove: ") for line in lines if not line.startswith(WARNING))
        raise error_for(process.returncode, message or f"drove ended with status {process.returncode}")
