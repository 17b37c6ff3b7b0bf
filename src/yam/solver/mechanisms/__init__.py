"""What each mechanism makes a column remember, and what it adds to a write's own points.

A function marked `@register_jitable` has no branch, so it serves NumPy on arrays and kernels on numbers.
"""
