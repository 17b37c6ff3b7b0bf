"""Many games at once, to measure a bot alone or against others."""
