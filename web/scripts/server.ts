// Serves web/dist to this machine alone, compressed as a static host would.

import { readdirSync, readFileSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { DIST } from "./paths";

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
};

export interface Site {
  url: string;
  server: Server;
  /** Each request so far, with the bytes that were sent for it. */
  sent: [path: string, bytes: number][];
}

/** Port 0 is any free one. `folder` starts and ends with a slash. */
export async function serve(port: number, folder: string): Promise<Site> {
  const packed = (name: string): Buffer => gzipSync(readFileSync(join(DIST, name)));
  const files = new Map(readdirSync(DIST).map((name) => [folder + name, packed(name)]));
  const sent: Site["sent"] = [];
  const server = createServer((request, response) => {
    const path = (request.url ?? "").replace(/\?.*/, "").replace(/\/$/, "/index.html");
    const body = files.get(path);
    sent.push([path, body?.length ?? 0]);
    const headers = { "content-type": TYPES[extname(path)], "content-encoding": "gzip" };
    response.writeHead(body ? 200 : 404, body ? headers : {}).end(body);
  });
  await new Promise<void>((listening, failed) => {
    server.once("error", failed).listen(port, "127.0.0.1", listening);
  });
  const address = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${address.port}${folder}`, server, sent };
}
