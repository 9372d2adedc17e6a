"""Runs what `pipectl compile --emit=stablehlo` wrote, with JAX's XLA."""

import re

import jax
import numpy as np
from jax.extend import backend

jax.config.update("jax_enable_x64", True)
TYPES = {"f": "float", "i": "int"}


def numbers(text, name):
    found = re.search(rf"{name} = array<i64(?:: ([-\d, ]+))?>", text)
    return [int(number) for number in (found[1] or "").replace(",", " ").split()]


def run_module(text, arguments, read_variable):
    """Gives each array among the arguments, by its index, as the kernel would leave it."""
    head = re.search(r"func\.func @main\((.*?)\)", text)[1]
    parameters = re.findall(r'tensor<(?:\d+x)?([fi])(\d+)>(?: \{kp.name = "(.*?)")?', head)
    sources = numbers(text, "kp.sources")
    inputs = []
    for source, (kind, bits, name) in zip(sources, parameters, strict=True):
        given = arguments[source] if source >= 0 else read_variable(name)
        dtype = TYPES[kind] + bits
        inputs.append(np.array(given, dtype) if isinstance(given, str) else given.view(dtype))
    client = backend.get_backend("cpu")
    executable = client.compile_and_load(text, client.local_devices()[:1])
    results = executable.execute([jax.device_put(each) for each in inputs])
    arrays = {i: each for i, each in enumerate(arguments) if not isinstance(each, str)}
    for parameter, result in zip(numbers(text, "kp.updates"), results, strict=True):
        arrays[sources[parameter]] = np.asarray(result).view(arrays[sources[parameter]].dtype)
    return arrays
