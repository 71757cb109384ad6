export * from "./arbitraries.ts";
export * from "./builders.ts";
export * from "./machine.ts";
export * from "./pi-oracle.ts";
export * from "./postgres.ts";
