import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const WEB: string = fileURLToPath(new URL("..", import.meta.url));
export const REPOSITORY: string = resolve(WEB, "..");
export const DIST: string = join(WEB, "dist");
export const TARGET: string = resolve(REPOSITORY, process.env.CARGO_TARGET_DIR ?? "target");
