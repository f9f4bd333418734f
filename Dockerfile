# Any image with Python 3.11 or later and its venv module will do.
ARG BASE=python:3.11-slim

FROM ${BASE} AS build
# For building behind a package mirror. Neither reaches the final image.
ARG PIP_INDEX_URL
ARG PIP_CERT
COPY . /src
RUN python3 -m venv /opt/mush && /opt/mush/bin/pip install --no-cache-dir '/src[postgresql]'

FROM ${BASE}
COPY --from=build /opt/mush /opt/mush
RUN useradd --uid 10001 --user-group --home-dir /data --no-create-home mush \
    && install -d -o mush -g mush /data
ENV PATH=/opt/mush/bin:/usr/local/bin:/usr/bin:/bin PYTHONUNBUFFERED=1
# Not a flag, which would override the container's environment. The database is left at its
# default, mush.db in the working folder, so that a settings file can name another too.
ENV MUSH_SERVER_HOST=0.0.0.0
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 4201 4202
# It reads the server's environment, so move a port with MUSH_SERVER_PORT and not with a flag.
HEALTHCHECK --interval=30s --timeout=15s --start-period=60s CMD ["mush", "health"]
# Exec form, so that SIGTERM reaches the server and it saves. Arguments to `docker run` are added.
ENTRYPOINT ["mush", "serve"]
