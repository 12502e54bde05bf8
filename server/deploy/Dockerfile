# Builds from source what `make dist` packs as an image without Docker. From the project's root:
#
#   docker build -f server/deploy/Dockerfile -t glimwick .
#   docker run -p 8080:8080 -v glimwick:/data glimwick

FROM node:22-bookworm AS build
COPY --from=golang:1.26-bookworm /usr/local/go /usr/local/go
ENV PATH=/usr/local/go/bin:$PATH
WORKDIR /src
COPY . .
ARG VERSION=dev
RUN make dist VERSION=$VERSION PLATFORMS=linux/$(go env GOARCH) \
 && mkdir -p /image /data \
 && mkdir -m 1777 /image/tmp \
 && cp dist/*/glimwick dist/*/THIRD-PARTY-NOTICES.txt /image/

FROM scratch
# SQLite needs /tmp for large sorts. It is copied inside its parent, as only then does a folder keep its mode.
COPY --from=build /image/ /
# Whom to trust at the certificate authority, a webhook's receiver, PostgreSQL or NATS.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build --chown=65532:65532 /data /data
USER 65532:65532
ENV GLIMWICK_DATA_DIR=/data
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["/glimwick"]
CMD ["serve"]
