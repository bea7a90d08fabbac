"""cardtable plays Swiss Jass and Love Letter against trained networks.

`cardtable.api` is its public Python interface.
"""

import os

# onnxruntime reads this when it is imported, and the game contacts nobody unasked.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
