// Builds the page into web/dist: plain files that any static host can serve from any path.

import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { marked } from "marked";
import { DIST, REPOSITORY, TARGET, WEB } from "./paths";

const WASM = "wasm32-unknown-unknown";
const GENERATED = join(WEB, "generated");
// Deeply nested rules need more stack than the default of 1 MiB.
const RUST_FLAGS = ["-Ctarget-feature=+simd128", "-Clink-arg=-zstack-size=8388608"];

function run(program: string, args: string[], env: NodeJS.ProcessEnv = {}): void {
  const options = { cwd: REPOSITORY, env: { ...process.env, ...env } };
  if (spawnSync(program, args, { ...options, stdio: "inherit" }).status !== 0) {
    console.error(`\n\`${program} ${args.join(" ")}\` failed.`);
    process.exit(1);
  }
}

function output(program: string, args: string[]): string {
  try {
    return execFileSync(program, args, { encoding: "utf8", stdio: "pipe" }).trim();
  } catch {
    return "";
  }
}

/** Each is built by itself, or cargo would give the engine the features for workbooks too. */
function compile(name: string, profile = "web", more: string[] = []): void {
  // Messages of panics hold the paths of source files, which should not name this machine's folders.
  const home = process.env.CARGO_HOME ?? resolve(process.env.HOME ?? "", ".cargo");
  const flags = [...RUST_FLAGS, ...more, `--remap-path-prefix=${home}=cargo`];
  const build = ["build", "--locked", `--profile=${profile}`, `--target=${WASM}`];
  run("cargo", [...build, "-pevenhand-engine", "--no-default-features", `--features=${name}`], {
    CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f"),
  });
  const module = join(TARGET, WASM, profile, "evenhand_engine.wasm");
  const tool = ["run", "--locked", "--profile=tool", "-pevenhand-bindgen", "--example=bindgen"];
  run("cargo", [...tool, module, GENERATED, name]);
  copyFileSync(join(GENERATED, `${name}_bg.wasm`), join(DIST, `${name}.wasm`));
}

function page(): string {
  const manual = readFileSync(join(REPOSITORY, "docs/language.md"), "utf8");
  const reference = marked
    .parse(manual.replace(/^# .*\n/, ""), { async: false })
    .replace(/<(\/?)h2>/g, "<$1h3>")
    .replace(/<table>.*?<\/table>/gs, '<div class="table">$&</div>')
    .replace(/<a href="[^"]*">(.*?)<\/a>/g, "$1");
  const template = readFileSync(join(WEB, "src/index.html"), "utf8");
  return template.replace("<!-- docs/language.md -->", () => reference);
}

if (!output("rustup", ["target", "list", "--installed"]).includes(WASM)) {
  // Without rustup, the compiler's own message says what is missing.
  spawnSync("rustup", ["target", "add", WASM], { stdio: "inherit" });
}
rmSync(DIST, { recursive: true, force: true });
mkdirSync(DIST);
compile("opening", "web-small", ["--cfg=evenhand_plain"]);
for (const name of ["odds", "rest", "files"]) {
  compile(name);
}
await build({
  absWorkingDir: WEB,
  entryPoints: ["src/main.ts", "src/engine/worker.ts", "src/style.css"],
  entryNames: "[name]",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  outdir: DIST,
});
writeFileSync(join(DIST, "index.html"), page());
console.log(`Built ${DIST}`);
