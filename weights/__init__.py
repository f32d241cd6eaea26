"""The shipped detector and ranking weights, read with importlib.resources."""
