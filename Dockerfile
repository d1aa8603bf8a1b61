FROM rust:1-slim-trixie AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked

FROM debian:trixie-slim
RUN useradd --uid 10001 --home-dir /data --no-create-home runeboard \
    && install --directory --owner runeboard --group runeboard /data
COPY --from=build /source/target/release/runeboard /usr/local/bin/runeboard
USER 10001
WORKDIR /data
VOLUME /data
ENV DATABASE_URL=sqlite:///data/runeboard.db \
    MALLOC_ARENA_MAX=2 \
    RUNEBOARD_METRICS_ADDR=0.0.0.0:9090
EXPOSE 9090
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["runeboard", "health"]
ENTRYPOINT ["runeboard"]
