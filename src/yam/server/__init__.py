"""FastAPI: the API, the live socket and the pages."""
