"""How a network learns. `yam.solver.trainer` then measures it and puts it to work."""
