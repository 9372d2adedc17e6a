"""Writes the stored exports again, or those that are named, with JAX's results. Needs JAX."""

import json
import pathlib
import sys

import jax
import jax.numpy as jnp
import numpy

import stored
from cases import CASES
from models import MODELS


def for_jax(arrays):
    return [jnp.asarray(a.view(jnp.bfloat16) if a.dtype.kind == "V" else a) for a in arrays]


def summary(result):
    values = stored.numbers(result)
    size = float(numpy.sqrt(numpy.square(values).mean())) if values.size else 0
    is_exact = result.dtype.kind in "biu"
    sums = [float(x if is_exact else f"{x:.8g}") for x in stored.digest(result)]
    return [list(result.shape), float(f"{size:.3g}"), sums]


def export(make):
    function, inputs, tolerance = make(False)
    arguments = for_jax(stored.draw(inputs))
    lowered = jax.jit(function, keep_unused=True).lower(*arguments)
    results = [summary(numpy.asarray(x)) for x in jax.tree.leaves(lowered.compile()(*arguments))]
    head = {"inputs": inputs, "tolerance": tolerance, "results": results}
    lines = [f"// {key}: {json.dumps(value, separators=(',', ':'))}\n" for key, value in head.items()]
    return "".join(lines) + f"// Made by export.py with JAX {jax.__version__}.\n" + lowered.as_text()


def main():
    makers = MODELS | CASES
    for name in sys.argv[1:] or makers:
        (pathlib.Path(__file__).parent / "exports" / f"{name}.mlir").write_text(export(makers[name]))


if __name__ == "__main__":
    main()
