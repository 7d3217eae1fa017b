# A worker, or any other command of Curbcut: see docs/workers.md. This image has never been built.

FROM node:24-bookworm-slim AS build
WORKDIR /opt/curbcut
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN node scripts/build.ts && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
# Fonts decide the layout, so all the workers of a run must have the same. tini reaps what a killed browser leaves.
RUN apt-get update \
  && apt-get install --yes --no-install-recommends \
    ca-certificates chromium-headless-shell fonts-liberation fonts-noto-cjk fonts-noto-color-emoji tini \
  && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/curbcut/package.json /opt/curbcut/
COPY --from=build /opt/curbcut/node_modules /opt/curbcut/node_modules
COPY --from=build /opt/curbcut/dist /opt/curbcut/dist
ENV CURBCUT_BROWSER=/usr/bin/chromium-headless-shell
USER node
WORKDIR /home/node
ENTRYPOINT ["tini", "--", "node", "/opt/curbcut/dist/curbcut.js"]
CMD ["worker"]
