// An import of one of these loads it, and runs its getters, before any command starts: an eighth of a listing on Node 24.
const COSTLY = /^node:(fs|fs\/promises|util|crypto|child_process|worker_threads|zlib)$/;
/** Baton's own code, and the libraries that every command loads. None of them lists or changes a module's members. */
const isKnownImporter = (path) => !path.includes("node_modules") || /node_modules.(commander|nanoid)\b/.test(path);

/** An esbuild plugin that loads Node's costly modules when a member is first used. */
export const lazyBuiltins = {
  name: "lazy-builtins",
  setup(build) {
    build.onResolve({ filter: COSTLY, namespace: "file" }, ({ path, importer }) =>
      isKnownImporter(importer) ? { path, namespace: "lazy" } : undefined,
    );
    // As the prototype, which is the one part of a CommonJS module that esbuild does not copy when it is imported.
    build.onLoad({ filter: COSTLY, namespace: "lazy" }, ({ path }) => ({
      contents: `let loaded;
        module.exports = Object.create(new Proxy({}, { get: (_, name) => (loaded ??= require("${path}"))[name] }));`,
    }));
  },
};
