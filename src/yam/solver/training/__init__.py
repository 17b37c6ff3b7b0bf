"""How a network learns. `yam.solver.training.trainer` then measures it and puts it to work."""
