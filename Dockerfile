FROM python:3.13-slim

WORKDIR /opt/yam
COPY pyproject.toml requirements-dev.txt README.md LICENSE hatch_build.py package.json package-lock.json tsconfig.json ./
COPY src src
COPY ui ui
COPY docs/players docs/players
# The constraints give the versions that the tests ran on. The base image has no bytecode, and the server's
# user could not write any: the imports leave it for a quick start.
RUN pip install --no-cache-dir --constraint requirements-dev.txt ".[postgres]" \
    && python -c "import yam.cli.serve, yam.server.app, yam.server.running, yam.solver.coach.bots"
RUN useradd --uid 10001 --user-group --home-dir /data yam && install -d -o 10001 -g 10001 -m 700 /data

USER 10001:10001
ENV YAM_HOME=/data PYTHONUNBUFFERED=1
WORKDIR /data
VOLUME /data
EXPOSE 8765
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8765/healthz')"]
ENTRYPOINT ["yam"]
CMD ["serve", "--no-browser", "--host", "0.0.0.0"]
