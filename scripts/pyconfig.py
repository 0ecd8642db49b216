"""Writes the pyconfig.h of the Python that runs this. Pyodide's package has no headers."""

import sys
import sysconfig
from pathlib import Path

PREFIXES = ("ALIGNOF_", "DOUBLE_", "HAVE_", "PYLONG_", "Py_", "SIZEOF_", "WITH_")

Path(sys.argv[1]).write_text(
    "".join(
        f"#define {name} {value}\n"
        for name, value in sysconfig.get_config_vars().items()
        if name.startswith(PREFIXES) and isinstance(value, int) and value
    )
)
