"""Draws real sections from AeroSandbox's database, and prints each with NeuralFoil's polar as a line of JSON.

Reads {seed, flows, angles, thickness, size} from standard input, and prints one section for each flow.
Each is smoothed by AeroSandbox's own CST fit of order 7, which is exactly the shape that NeuralFoil is given.
"""
import json, random, sys
from pathlib import Path
import aerosandbox as asb, neuralfoil, numpy as np

asked = json.load(sys.stdin)
files = sorted((Path(asb.__file__).parent / "geometry/airfoil/airfoil_database").glob("*.dat"))
random.Random(asked["seed"]).shuffle(files)
x = np.linspace(0.01, 0.99, 99)


def sections():
    for file in files:
        fit = asb.Airfoil(file.stem).normalize().to_kulfan_airfoil(n_weights_per_side=8)
        depths = fit.local_thickness(x)
        if depths.min() > 0 and asked["thickness"][0] <= depths.max() <= asked["thickness"][1]:
            yield file.stem, fit


for flow, (name, fit) in zip(asked["flows"], sections()):
    aero = neuralfoil.get_aero_from_kulfan_parameters(
        fit.kulfan_parameters, alpha=np.array(asked["angles"]), Re=flow["re"], n_crit=flow["ncrit"], model_size=asked["size"])
    polar = [dict(alpha=alpha, cl=cl, cd=cd, cm=cm) for alpha, cl, cd, cm in zip(asked["angles"], aero["CL"], aero["CD"], aero["CM"])]
    print(json.dumps(dict(name=name, section=fit.to_airfoil(n_coordinates_per_side=120).coordinates.tolist(), polar=polar)))
