"""The oracle: real NumPy, pandas and scikit-learn, asked what mlref must answer."""

import sys
from pathlib import Path

# The modules that record scikit-learn's calls lie beside the Go package that replays them.
RECORDER = Path(__file__).parents[2] / "mlref" / "sklearn"
sys.path.append(str(RECORDER))
