FROM rust:1-slim-trixie AS build
WORKDIR /source
# The dependencies are built for an empty crate, so this layer lasts until the manifest or the lock
# file changes. That crate is then cleaned away, or cargo would take it to be newer than the real one.
COPY Cargo.toml Cargo.lock ./
RUN mkdir -p src benches/bot \
    && touch src/lib.rs src/main.rs benches/bot/main.rs \
    && cargo build --release --locked --lib \
    && cargo clean --release --locked --package runeboard
COPY migrations migrations
COPY src src
RUN cargo build --release --locked

FROM debian:trixie-slim
RUN useradd --uid 10001 --user-group --home-dir /data --no-create-home runeboard \
    && install --directory --owner runeboard --group runeboard /data
COPY --from=build /source/target/release/runeboard /usr/local/bin/runeboard
COPY LICENSE /usr/share/doc/runeboard/LICENSE
USER 10001
WORKDIR /data
VOLUME /data
ENV DATABASE_URL=sqlite:///data/runeboard.db \
    RUNEBOARD_METRICS_ADDR=0.0.0.0:9090
EXPOSE 9090
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["runeboard", "health"]
ENTRYPOINT ["runeboard"]
