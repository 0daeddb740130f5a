"""Writes scipy-reference.json: points of SciPy's unscrambled Sobol sequence, in 4096ths."""
import json
from pathlib import Path

from scipy.stats import qmc

points = qmc.Sobol(100, scramble=False).random_base2(12) * 4096
# In Gray-code order, point 2^k - 1 is the k-th direction number alone.
wanted = [2**k - 1 for k in range(1, 13)] + [1000]
reference = {index: " ".join(str(int(value)) for value in points[index]) for index in wanted}
Path(__file__).with_suffix(".json").write_text(json.dumps(reference, indent=2) + "\n")
