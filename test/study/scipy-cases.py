"""Writes test/fixtures/scipy-statistics.json: python test/study/scipy-cases.py"""

import json
import warnings
from pathlib import Path

import numpy as np
import scipy
from scipy import stats

warnings.simplefilter("ignore")
random = np.random.default_rng(0)


def number(value):
    """JSON has no NaN or infinity; Number() reads these texts back."""
    return float(value) if np.isfinite(value) else json.dumps(float(value))


def pair(name, first, second):
    first, second = np.round(first, 4), np.round(second, 4)
    tests = {"wilcoxon": stats.wilcoxon(first, second), "levene": stats.levene(first, second)}
    results = {key: {"statistic": number(test.statistic), "p": number(test.pvalue)} for key, test in tests.items()}
    return {"name": f"{name}, n = {len(first)}", "first": first.tolist(), "second": second.tolist(), **results}


pairs = []
# SciPy changes its method between 13 and 14 pairs, and between 50 and 51.
for size in (3, 8, 13, 14, 30, 50, 51, 120):
    base = random.normal(80, 10, size)
    whole = np.round(base)
    shifts = random.normal(2, 6, size)
    pairs += [
        pair("distinct", base + shifts, base),
        pair("ties", whole + random.choice([-2, -1, 1, 2, 3], size), whole),
        pair("zeros", base + shifts * (np.arange(size) % 3 > 0), base),
        pair("ties and zeros", whole + random.integers(-2, 4, size), whole),
        pair("all zero", base, base),
        pair("one at its ceiling", np.full(size, 100.0), np.minimum(base, 99)),
    ]
pairs.append(pair("both constant", np.full(6, 100.0), np.full(6, 90.0)))

families = [[0.03], [0.01, 0.04, 0.04, 0.03, 1, 0], (random.random(11) ** 3).tolist()]
corrections = [{"raw": raw, "adjusted": stats.false_discovery_control(raw).tolist()} for raw in families]

cases = {"scipy": scipy.__version__, "pairs": pairs, "corrections": corrections}
(Path(__file__).parents[1] / "fixtures" / "scipy-statistics.json").write_text(json.dumps(cases) + "\n")
