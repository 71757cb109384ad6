import { linux } from "./linux.ts";
import type { Platform, StorePlatform } from "./platform.ts";
import { system } from "./system.ts";
import { unix } from "./unix.ts";
import { windows } from "./windows.ts";

const PLATFORMS: Partial<Record<NodeJS.Platform, typeof unix>> = { linux, android: linux, win32: windows };

export const storePlatform: StorePlatform = (PLATFORMS[process.platform] ?? unix)(system);

/** This machine's way to quote a word, run a command and name a terminal. */
export const platform: Platform = storePlatform;
