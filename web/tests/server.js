// A static host on this computer, which keeps the site in a folder below its root as GitHub Pages does.
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";

import { SITE } from "./desktop.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript" };

export async function serveSite() {
  const files = new Map(readdirSync(SITE).map((name) => [name, readFileSync(join(SITE, name))]));
  const server = createServer((request, response) => {
    const name = request.url.replace("/carom/", "") || "index.html";
    const headers = { "content-type": TYPES[extname(name)] ?? "application/octet-stream", "cache-control": "max-age=600" };
    response.writeHead(files.has(name) ? 200 : 404, headers).end(files.get(name));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    files,
    address: `http://127.0.0.1:${server.address().port}/carom/`,
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}
