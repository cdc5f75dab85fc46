# Untried: this image has never been built or run. See docs/server.md.

FROM node:22-bookworm-slim AS wheel
COPY --from=ghcr.io/astral-sh/uv:0.13.15 /uv /usr/local/bin/
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates python3
WORKDIR /source
COPY . .
RUN uv build --wheel --out-dir /dist \
    && uv export --locked --no-dev --no-emit-project --output-file /dist/requirements.txt

FROM python:3.11-slim-bookworm
RUN apt-get update \
    && apt-get install -y --no-install-recommends bubblewrap chromium fonts-noto-cjk git \
    && rm -rf /var/lib/apt/lists/*
RUN --mount=from=wheel,source=/dist,target=/dist \
    pip install --no-cache-dir -r /dist/requirements.txt \
    && pip install --no-cache-dir --no-deps /dist/*.whl
RUN useradd --create-home surefoot && install -d -o surefoot -m 700 /data /work
USER surefoot
ENV SUREFOOT_HOME=/data
WORKDIR /work
EXPOSE 7426
ENTRYPOINT ["surefoot"]
CMD ["serve", "--host", "0.0.0.0"]
