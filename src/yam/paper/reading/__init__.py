"""The score files that people have typed."""
