"""Prints scikit-learn's posterior and expected improvement at fixed hyperparameters.

usage: python sklearn-reference.py > sklearn-reference.json
"""
import json

import numpy as np
from scipy.stats import norm
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import ConstantKernel, Matern

# The bounds and steps of the paper's benchmark: m, p, t and alpha.
LOW, STEP, LEVELS = np.array([1, 1, 8, 5]), np.array([1, 1, 1, 0.5]), np.array([6, 7, 11, 7])


def case(seed, count, length_scales, signal, noise):
    rng = np.random.default_rng(seed)
    levels = np.array(np.unravel_index(rng.choice(LEVELS.prod(), count + 8, replace=False), LEVELS)).T
    unit, designs = levels / (LEVELS - 1), (LOW + levels * STEP).tolist()
    values = np.round(100 + 25 * np.sin(unit[:count] @ [3, -2, 4, 1]) + rng.normal(0, 2, count), 2)
    kernel = ConstantKernel(signal) * Matern(length_scales, nu=2.5)
    gp = GaussianProcessRegressor(kernel, alpha=noise, normalize_y=True, optimizer=None).fit(unit[:count], values)
    mean, sd = gp.predict(unit[count:], return_std=True)
    gain = mean - values.max()
    improvement = gain * norm.cdf(gain / sd) + sd * norm.pdf(gain / sd)
    return {
        "kernel": {"lengthScales": length_scales, "signalVariance": signal, "noiseVariance": noise},
        "designs": designs[:count],
        "values": values.tolist(),
        "queries": designs[count:],
        "mean": mean.tolist(),
        "sd": sd.tolist(),
        "improvement": improvement.tolist(),
    }


print(json.dumps([
    case(1, 5, [0.7, 0.7, 0.7, 0.7], 1.0, 1e-6),
    case(2, 15, [0.4, 1.3, 0.25, 3.0], 2.5, 1e-6),
    case(3, 40, [0.9, 0.5, 0.6, 1.5], 0.6, 0.03),
]))
