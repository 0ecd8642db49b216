"""What the stand-alone executable from `make app` runs: `tilefit studio`, with its flags."""

import os
import sys

from tilefit.cli import main

# PyInstaller points this at the bundled libraries, which a browser that we start must not load.
os.environ.pop("LD_LIBRARY_PATH", None)
if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
    os.environ["LD_LIBRARY_PATH"] = original

sys.argv.insert(1, "studio")
main()
