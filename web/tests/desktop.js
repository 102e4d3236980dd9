// The desktop program and the built site, which `cargo build` and `cargo xtask web` must have made.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, copyFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const inRepository = (path) => resolve(import.meta.dirname, "../..", path);
export const SITE = inRepository("target/web/site");

const scratch = mkdtempSync(join(tmpdir(), "carom-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));
mkdirSync(join(scratch, "carom"));
copyFileSync(inRepository("target/web/carom-player.html"), join(scratch, "carom/carom-player.html"));

/** The path of a temporary file, which is written if `contents` are given. */
export function scratchFile(name, contents) {
  if (contents !== undefined) writeFileSync(join(scratch, name), contents);
  return join(scratch, name);
}

/** Runs a command with --json, in a data folder of its own, and returns its result and its warnings. */
export function carom(...words) {
  const env = { ...process.env, XDG_DATA_HOME: scratch, XDG_CONFIG_HOME: scratch };
  const run = spawnSync(inRepository("target/debug/carom"), [...words, "--json"], { env, encoding: "utf8" });
  assert.equal(run.status, 0, run.stderr);
  return { ...JSON.parse(run.stdout), warnings: run.stderr };
}

export const blocksIn = (file) => carom("check", file).levels[0].blocks;

/** Only a ball that is served from against the left wall reaches its block. */
export const cornerLevel = (name = "Corner") => `Level(
  version: 1, name: ${JSON.stringify(name)}, ball: (launch_angle: 90, speed: 30),
  rules: (clamp: None, loop_guard: None), blocks: [(at: (2, 12))],
)`;
