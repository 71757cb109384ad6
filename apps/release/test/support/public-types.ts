import { join } from "node:path";
import ts from "typescript";

const DEEPEST = 9;

/**
 * What the built packages export, a fact to a line, by package folder. Each type is spelled out to its members and each
 * union to its variants, so that an addition only adds lines. The types in `known` are referred to by name instead.
 */
export function publicTypes(folders: string[], known?: Set<string>): Map<string, string[]> {
  const files = folders.map((folder) => join(folder, "dist/index.d.ts"));
  const program = ts.createProgram(files, { strict: true, module: ts.ModuleKind.NodeNext, types: [] });
  const checker = program.getTypeChecker();
  const target = (symbol: ts.Symbol) =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const exports = files.map((file) =>
    checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file))),
  );
  const variantsOf = (type: ts.Type) => (type.isUnion() ? type.types : [type]);
  const named = exports
    .flatMap((symbols, at) =>
      symbols.map((symbol) => ({ symbol, key: `${folders[at].split("/").at(-1)} ${symbol.name}` })),
    )
    .filter(({ symbol, key }) => target(symbol).flags & ts.SymbolFlags.Type && (known?.has(key) ?? true))
    .map(({ symbol }) => ({ name: symbol.name, type: checker.getDeclaredTypeOfSymbol(target(symbol)) }))
    .filter(({ type }) =>
      variantsOf(type).some(({ flags }) => flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)),
    )
    .sort((a, b) => variantsOf(b.type).length - variantsOf(a.type).length);
  const isOutside = (symbol?: ts.Symbol) =>
    symbol?.declarations?.[0]?.getSourceFile().fileName.includes("/typescript/lib/");

  function spell(path: string, type: ts.Type, above: ts.Type[]): string[] {
    let variants = variantsOf(type);
    const lines = [];
    for (const { name, type: whole } of above.length > 0 ? named : []) {
      const parts = variantsOf(whole);
      const isUse = (variant) => parts.includes(variant) || (variant as ts.TypeReference).target === whole;
      if (variants.filter(isUse).length < parts.length) continue;
      variants = variants.filter((variant) => !isUse(variant));
      lines.push(`${path} = ${name}`);
    }
    return [...lines, ...variants.flatMap((variant) => spellVariant(path + tagOf(variant, variants), variant, above))];
  }

  /** What tells one object of a union from the others. */
  function tagOf(variant: ts.Type, all: ts.Type[]): string {
    if (all.filter(({ flags }) => !(flags & ts.TypeFlags.Undefined)).length < 2) return "";
    const tag = ["type", "role", "kind", "cancelled"].map((name) => variant.getProperty(name)).find(Boolean);
    return tag ? `{${checker.typeToString(checker.getTypeOfSymbol(tag))}}` : "";
  }

  function spellVariant(path: string, type: ts.Type, above: ts.Type[]): string[] {
    if (above.includes(type) || above.length > DEEPEST) return [];
    const inner = [...above, type];
    // It picks from a type that is spelled out elsewhere.
    if (type.flags & ts.TypeFlags.Conditional) return [`${path} = conditional`];
    if (type.isIntersection() && type.types.some(({ symbol }) => isOutside(symbol) && !symbol.name.startsWith("__")))
      return type.types.flatMap((part) => spellVariant(path, part, inner));
    if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)))
      return [`${path} = ${checker.typeToString(type)}`];
    if (checker.isArrayLikeType(type) || (isOutside(type.symbol) && !type.symbol.name.startsWith("__"))) {
      const name = checker.isArrayLikeType(type) ? "Array" : type.symbol.name;
      const [item] = name === "Uint8Array" ? [] : checker.getTypeArguments(type as ts.TypeReference);
      return item ? spell(`${path}<${name}>`, item, inner) : [`${path} = ${name}`];
    }
    const calls = [...type.getCallSignatures(), ...type.getConstructSignatures()].flatMap((signature) => [
      `${path}() needs ${signature.parameters.filter(({ valueDeclaration }) => valueDeclaration && !checker.isOptionalParameter(valueDeclaration as ts.ParameterDeclaration)).length}`,
      ...signature.parameters.flatMap((one, at) => spell(`${path}(${at})`, checker.getTypeOfSymbol(one), inner)),
      ...spell(`${path}()`, signature.getReturnType(), inner),
    ]);
    const members = checker
      .getPropertiesOfType(type)
      .filter((one) => !isOutside(one) && !/^(#|__|prototype$)/.test(one.name));
    // A new option must be optional.
    const required = members.filter(({ flags }) => !(flags & ts.SymbolFlags.Optional)).map(({ name }) => name);
    const needs = /^type \w+Options$/.test(path) ? [`${path} needs [${required.sort()}]`] : [];
    return [
      ...calls,
      ...needs,
      ...members.flatMap((one) => spell(`${path}.${one.name}`, checker.getTypeOfSymbol(one), inner)),
    ];
  }

  function describe(exported: ts.Symbol): string[] {
    const { name } = exported;
    const symbol = target(exported);
    return [
      name,
      ...(symbol.flags & ts.SymbolFlags.Value ? spell(name, checker.getTypeOfSymbol(symbol), []) : []),
      ...(symbol.flags & ts.SymbolFlags.Type ? spell(`type ${name}`, checker.getDeclaredTypeOfSymbol(symbol), []) : []),
    ];
  }

  return new Map(folders.map((folder, at) => [folder, [...new Set(exports[at].flatMap(describe))].sort()]));
}
