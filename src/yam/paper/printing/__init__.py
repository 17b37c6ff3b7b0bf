"""The sheet as a PDF."""
