import { join } from "node:path";
import ts from "typescript";

const FLAGS = ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.UseAliasDefinedOutsideCurrentScope;

/** One line for each export of the built packages and for each public member of one, by package folder. */
export function publicTypes(folders: string[]): Map<string, string[]> {
  const files = folders.map((folder) => join(folder, "dist/index.d.ts"));
  const program = ts.createProgram(files, { strict: true, module: ts.ModuleKind.NodeNext, types: [] });
  const checker = program.getTypeChecker();
  const show = (type: ts.Type, flags = 0) => checker.typeToString(type, undefined, FLAGS | flags);

  function members(prefix: string, type: ts.Type): string[] {
    return checker.getPropertiesOfType(type).flatMap((member) => {
      const [declaration] = member.declarations ?? [];
      const inherited = declaration?.getSourceFile().fileName.includes("/node_modules/");
      if (inherited || /^(#|prototype$)/.test(member.name)) return [];
      const optional = member.flags & ts.SymbolFlags.Optional ? "?" : "";
      return `${prefix}${member.name}${optional}: ${show(checker.getTypeOfSymbol(member))}`;
    });
  }

  function describe(exported: ts.Symbol): string[] {
    const { name } = exported;
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    const value = checker.getTypeOfSymbol(symbol);
    const declared = checker.getDeclaredTypeOfSymbol(symbol);
    if (symbol.flags & ts.SymbolFlags.Class) {
      const news = value
        .getConstructSignatures()
        .map((one) => `new ${name}${checker.signatureToString(one, undefined, FLAGS)}`);
      return [...news, ...members(`${name}.`, value), ...members(`${name}#`, declared)];
    }
    if (symbol.flags & ts.SymbolFlags.Value) return [`${name}: ${show(value)}`];
    if (symbol.flags & ts.SymbolFlags.Interface) return members(`${name}#`, declared);
    if (symbol.declarations[0].typeParameters) return [symbol.declarations[0].getText().replace(/\s+/g, " ")];
    const variants = declared.isUnion() ? declared.types : [declared];
    return variants.map((variant) => `type ${name} = ${show(variant, ts.TypeFormatFlags.InTypeAlias)}`);
  }

  const exports = files.map((file) =>
    checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file))),
  );
  // Types inferred from a schema are printed in full wherever they are used, so their names are put back.
  const aliases = exports
    .flat()
    .map((symbol) => [symbol.name, show(checker.getDeclaredTypeOfSymbol(symbol), ts.TypeFormatFlags.InTypeAlias)])
    .filter(([, spelled]) => spelled.length > 50 && spelled.includes("{"))
    .sort((a, b) => b[1].length - a[1].length);
  const shorten = (line: string) =>
    aliases.reduce(
      (text, [name, spelled]) => (text.startsWith(`type ${name} `) ? text : text.replaceAll(spelled, name)),
      line,
    );
  return new Map(folders.map((folder, at) => [folder, exports[at].flatMap(describe).map(shorten).sort()]));
}
