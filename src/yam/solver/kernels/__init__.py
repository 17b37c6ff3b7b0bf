"""All the code that Numba compiles. It works on arrays, and checks no index."""
