# From the top of the checkout: docker build -f docker/Dockerfile -t sibyl .
ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /src
COPY . .
# The last step lists the packages that hold the libraries which the programs load.
RUN ./run build \
 && meson configure build --prefix /usr/local \
 && meson install -C build --destdir /stage --strip --tags runtime \
 && ldd /stage/usr/local/bin/* | awk '/=> \// { sub(".*/", "*/", $3); print $3 }' | sort -u \
  | xargs dpkg-query --search | cut -d: -f1 | sort -u > /runtime-packages

FROM ${BASE}
COPY --from=build /runtime-packages /tmp/
RUN apt-get update \
 && xargs -a /tmp/runtime-packages env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y --no-install-recommends graphviz fonts-dejavu-core tzdata \
 && rm -rf /var/lib/apt/lists/* /tmp/runtime-packages \
 && useradd --uid 10001 --create-home sibyl \
 && install -d -o sibyl -g sibyl -m 700 /data
COPY --from=build /stage /
USER sibyl
WORKDIR /home/sibyl
VOLUME /data
EXPOSE 7411 7412
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
  CMD ["sibyl", "target", "list", "--server", "127.0.0.1:7411", "--token-file", "/data/organiser.token"]
CMD ["sibyld", "--data", "/data", "--listen", "0.0.0.0:7411", "--http", "0.0.0.0:7412"]
