#!/usr/bin/env node
import module from "node:module";

// Node 22 and later can keep compiled code between runs. It must be on before the rest is loaded.
(module as { enableCompileCache?: () => void }).enableCompileCache?.();

const { main } = await import("./main.ts");
await main(process.argv.slice(2));
