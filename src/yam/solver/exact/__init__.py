"""Exact values, by solving every state that a sheet can reach."""
