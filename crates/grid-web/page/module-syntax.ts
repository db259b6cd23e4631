// Converts an ES module to a script, since a worker cannot map `import "fs"` to a module of ours.

import { type ModuleDeclaration, type Options, type Program, parse, type Statement } from "acorn";

const OPTIONS: Options = { ecmaVersion: "latest", allowReturnOutsideFunction: true };

/** Returns `code` with `require` for each import and without exports. Line numbers are preserved. */
export function convertToScript(code: string, fileName: string): string {
  const program = parseProgram(code, fileName);
  let script = code.replace(/^#!/, "//");
  for (const node of program.body.toReversed()) {
    const [replacement, end] = convertStatement(node);
    const lineBreaks = script.slice(node.start, end).replace(/[^\n]/g, "");
    script = script.slice(0, node.start) + replacement + lineBreaks + script.slice(end);
  }
  return program.sourceType === "module"
    ? `"use strict";${script.replaceAll("import.meta", "importMeta ")}`
    : script;
}

/** Parses `code` as node does: as a script if possible, and else as a module. */
function parseProgram(code: string, fileName: string): Program {
  const errors: (SyntaxError & { pos: number; loc: { line: number; column: number } })[] = [];
  for (const sourceType of ["script", "module"] as const) {
    try {
      return parse(code, { ...OPTIONS, sourceType });
    } catch (error) {
      errors.push(error as (typeof errors)[number]);
    }
  }
  // The attempt that got further had the right type. A browser's own error has no line.
  const { message, loc } = errors.reduce((first, second) =>
    second.pos > first.pos ? second : first,
  );
  const quote = `${code.split("\n")[loc.line - 1]}\n${" ".repeat(loc.column)}^`;
  throw new SyntaxError(
    `${message.replace(/ \(.*?\)$/, "")}, at ${fileName}:${loc.line}\n${quote}`,
  );
}

/** Returns the text to substitute from the start of `node`, and the offset where that ends. */
function convertStatement(node: Statement | ModuleDeclaration): [string, number] {
  switch (node.type) {
    case "ImportDeclaration": {
      const bindings = node.specifiers.map((specifier) => {
        const imported = specifier.type === "ImportSpecifier" ? specifier.imported : undefined;
        const name = imported?.type === "Identifier" ? imported.name : "default";
        return `const ${specifier.local.name} = require(${node.source.raw})${name === "default" ? "" : `.${name}`};`;
      });
      return [bindings.join(""), node.end];
    }
    case "ExportNamedDeclaration": {
      const assignments = node.specifiers.map(({ exported, local }) =>
        "name" in exported && "name" in local ? `exports.${exported.name} = ${local.name};` : "",
      );
      return [assignments.join(""), node.declaration?.start ?? node.end];
    }
    case "ExportDefaultDeclaration":
      return [
        "id" in node.declaration && node.declaration.id ? "" : "module.exports = ",
        node.declaration.start,
      ];
    default:
      return ["", node.start];
  }
}
